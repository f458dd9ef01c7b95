package tagjoin.pipeline.trace;

import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import tagjoin.common.message.BestEffort;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.RowSink;
import tagjoin.formats.block.BlockReader;
import tagjoin.pipeline.commit.RunFiles;
import tagjoin.pipeline.receipts.Listing;
import tagjoin.runtime.Engine;
import tagjoin.runtime.MapReduceJob;
import tagjoin.runtime.Splits;
import tagjoin.runtime.task.JobResult;
import tagjoin.storage.Attempt;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;

/**
 * The rows that have some values, from the parts and receipts of many nights.
 *
 * <ol>
 *   <li>{@link TraceFiles} chooses the files, from the nights' reports.
 *   <li>A map-only job searches them, and stores what it finds in a private folder. It runs in this
 *       process, unless the files are large and a cluster can read them.
 *   <li>{@link TraceLines} lays those rows out, when they are read. Closing the trace deletes them.
 * </ol>
 */
public final class Trace implements Listing, Closeable {
  /** Below this, a search ends sooner here than a job on YARN would start and end. */
  private static final long CLUSTER_BYTES = 2L << 30;

  private final Engine engine;
  private final Attempt attempt;
  private final TraceFiles files;
  private List<StoredFile> found = List.of();
  private TraceLines lines;
  private long rows;

  private Trace(TraceFiles files, Engine engine, Attempt attempt) {
    this.files = files;
    this.engine = engine;
    this.attempt = attempt;
    this.lines = new TraceLines(List.of(), List.of());
  }

  /** A published output, and what its lines have as {@code _night}. */
  public record Output(String name, RunFiles files) {}

  /** Opens an engine with some settings besides the user's. */
  public interface Engines {
    Engine open(Map<String, String> settings) throws IOException;
  }

  /** Finds the rows that have each of the values in {@code wanted} in the column of its name. */
  public static Trace of(List<Output> nights, Map<String, String> wanted, Engines engines)
      throws IOException {
    TraceFiles files = new TraceFiles(wanted);
    for (Output night : nights) {
      files.add(night.name(), night.files());
    }
    files.checkColumns();
    Configuration conf = nights.get(0).files().fs().getConf();
    boolean here =
        Storage.isLocal(nights.get(0).files().folder())
            || (files.files().stream().mapToLong(TraceFile::bytes).sum() < CLUSTER_BYTES
                && conf.get(FileInputFormat.SPLIT_MAXSIZE) == null);
    Engine engine =
        engines.open(
            here ? Map.of(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME) : Map.of());
    Trace trace = null;
    try {
      trace =
          new Trace(
              files, engine, new Attempt(engine.privateFolder(), "trace-" + UUID.randomUUID()));
      trace.search(wanted);
      return trace;
    } catch (IOException | RuntimeException failure) {
      Closeable opened = trace == null ? engine : trace;
      BestEffort.after(failure, opened::close);
      throw failure;
    }
  }

  private void search(Map<String, String> wanted) throws IOException {
    Storage.of(attempt.work(), engine.conf()).mkdirs(attempt.folder(), Storage.OWNER_FOLDER);
    List<TraceFile> all = files.files();
    JobResult job =
        engine.run(
            new MapReduceJob(
                "trace",
                new TraceMapper.Settings(wanted, files.numbers()),
                TraceMapper.class,
                Splits.inOrder(all, 0, engine.resources()),
                null,
                List.of()),
            attempt);
    SortedSet<Integer> withRows = new TreeSet<>();
    for (TraceMapper.Summary task : job.mapSummaries(TraceMapper.Summary.class)) {
      rows += task.rows();
      withRows.addAll(task.withRows());
      task.damaged().stream()
          .sorted()
          .map(all::get)
          .forEach(
              file ->
                  files.leaveOut(
                      file.night(), file.stored().path() + ", which is missing or damaged"));
    }
    found = job.files();
    lines = new TraceLines(withRows.stream().map(all::get).toList(), wanted.keySet());
  }

  @Override
  public List<String> header() {
    return lines.header();
  }

  @Override
  public long rows() {
    return rows;
  }

  @Override
  public List<String> notices() {
    return files.notices();
  }

  @Override
  public void read(RowSink sink) throws IOException {
    Map<Long, RowSink> byFile = new HashMap<>();
    BlockSink blocks =
        Block.rowsTo(
            row ->
                byFile
                    .computeIfAbsent(
                        row.origin(),
                        number -> lines.of(files.files().get(number.intValue()), sink))
                    .accept(row));
    for (StoredFile file : found) {
      BlockReader.readAll(file.in(attempt.work()), file.bytes(), engine.conf(), blocks);
    }
  }

  @Override
  public void close() throws IOException {
    try (engine) {
      Storage.of(attempt.work(), engine.conf()).delete(attempt.folder(), true);
    }
  }
}
