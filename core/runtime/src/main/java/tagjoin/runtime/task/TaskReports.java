package tagjoin.runtime.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.common.json.Json;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.storage.Attempt;
import tagjoin.storage.ChecksummedFiles;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;

/**
 * The files in which tasks report to the driver. Hadoop's counters would not do, since they are few
 * and hold only numbers.
 *
 * <ul>
 *   <li>A summary is a task's result. It is committed with the task, so it counts once however
 *       often the task ran.
 *   <li>A stop is an error. It is written at once, so that other tasks see it and end early.
 *   <li>A count is one task's term of a {@link SharedCounts} sum.
 * </ul>
 */
public final class TaskReports {
  private static final long LOOK_EVERY_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  private final FileSystem fs;
  private final String name;
  private final Path summaries;
  private final Path stops;
  private final Path counts;
  private long nextLook = System.nanoTime();

  private record Summary(List<StoredFile> files, String json) {}

  private record Stop(ExitCode exit, ErrorCode code, Message message) {}

  public TaskReports(Attempt attempt, String job, Configuration conf) throws IOException {
    this.fs = Storage.of(attempt.work(), conf);
    this.name = job + "-summaries";
    this.summaries = Storage.child(attempt.folder(), name);
    this.stops = Storage.child(attempt.folder(), job + "-stops");
    this.counts = Storage.child(attempt.folder(), job + "-counts");
  }

  void leaveSummary(ChecksummedFiles files, int task, Object summary) throws IOException {
    String json = Json.write(new Summary(files.made(), Json.write(summary)));
    try (OutputStream out = files.create(name + "/" + sortable(task))) {
      out.write(json.getBytes(UTF_8));
    }
  }

  void leaveStop(int task, String taskAttempt, TagjoinException fault) throws IOException {
    Storage.writeText(
        fs,
        Storage.child(stops, sortable(task) + "-" + taskAttempt),
        Json.write(new Stop(fault.exit(), fault.code(), fault.message())));
  }

  /**
   * Implements {@link SharedCounts}. Each count is the name of an empty file, so one listing reads
   * them all and none is ever half written.
   */
  long addUp(long name, int task, long own) throws IOException {
    Path folder = Storage.child(counts, Long.toHexString(name));
    Path note = Storage.child(folder, task + "-" + own);
    try {
      fs.create(note, false).close();
    } catch (IOException e) {
      // Another attempt at this task may have left the same note.
      if (!fs.exists(note)) {
        throw e;
      }
    }
    Map<String, Long> byTask = new HashMap<>();
    for (FileStatus file : Storage.listExisting(fs, folder)) {
      String[] parts = file.getPath().getName().split("-", 2);
      byTask.merge(parts[0], Long.parseLong(parts[1]), Math::max);
    }
    return byTask.values().stream().mapToLong(Long::longValue).sum();
  }

  boolean hasStopBefore(int task) throws IOException {
    if (System.nanoTime() - nextLook < 0) {
      return false;
    }
    nextLook = System.nanoTime() + LOOK_EVERY_NANOS;
    return Storage.list(fs, stops).stream()
        .anyMatch(stop -> stop.getPath().getName().compareTo(sortable(task)) < 0);
  }

  /** Throws the fault that comes first in the input, if a task found one. */
  public void throwFirstStop() throws IOException {
    for (FileStatus file : Storage.list(fs, stops)) {
      Optional<Stop> stop = Json.tryRead(Storage.readText(fs, file.getPath()), Stop.class);
      if (stop.isPresent()) {
        throw new TagjoinException(stop.get().exit(), stop.get().message())
            .coded(stop.get().code());
      }
    }
  }

  /** Fails unless every task left its summary. */
  public JobResult collect(int maps, int reducers) throws IOException {
    List<String> all = new ArrayList<>();
    List<StoredFile> files = new ArrayList<>();
    for (int task = 0; task < maps + reducers; task++) {
      Summary summary =
          Json.read(Storage.readText(fs, Storage.child(summaries, sortable(task))), Summary.class);
      all.add(summary.json());
      files.addAll(summary.files());
    }
    fs.delete(summaries, true);
    return new JobResult(all.subList(0, maps), all.subList(maps, all.size()), files);
  }

  private static String sortable(int task) {
    return String.format(Locale.ROOT, "%010d", task);
  }
}
