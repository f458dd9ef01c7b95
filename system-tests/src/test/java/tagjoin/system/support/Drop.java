package tagjoin.system.support;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.pipeline.Outcome;
import tagjoin.pipeline.Pipeline;
import tagjoin.pipeline.RunSettings;
import tagjoin.pipeline.clean.Cleaner;
import tagjoin.pipeline.commit.rename.Verifier;
import tagjoin.report.Report;
import tagjoin.report.json.ReportFiles;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Stage;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Storage;

/** A folder with two tables and a job that joins them, on the local disk or on HDFS. */
public record Drop(FileSystem fs, Path root) {
  public static final String JOB =
      """
      name: drop
      tables:
        left: {path: left*.csv, checks: {max_rejected: 100%}}
        right: {path: right.csv}
      from: left
      joins: [{table: right, type: full, on: [k]}]
      output: {path: out}
      """;

  public static Drop onDisk() throws IOException {
    Path root = Storage.local(Sandbox.folder("drop"));
    return new Drop(Storage.of(root, new Configuration()), root);
  }

  public static Drop onHdfs() throws IOException {
    return new Drop(
        TestHadoop.fs(), TestHadoop.fs().makeQualified(new Path("/drops/" + UUID.randomUUID())));
  }

  public Path path(String name) {
    return Storage.child(root, name);
  }

  public java.nio.file.Path local() {
    return Storage.asLocal(root);
  }

  public Drop put(String name, String text) throws IOException {
    Storage.writeText(fs, path(name), text);
    return this;
  }

  public boolean has(String name) throws IOException {
    return fs.exists(path(name));
  }

  /**
   * Writes the job and its tables. Each tenth left row is unmatched, and one row of each kind is
   * odd.
   */
  public Drop fill(int rows, String value) throws IOException {
    return put("job.yaml", JOB).put("left.csv", left(rows, value)).put("right.csv", right());
  }

  public static String left(int rows, String value) {
    return IntStream.range(0, rows)
        .mapToObj(i -> i % 10 + "," + value + i + "\n")
        .collect(joining("", "k,v\nragged\n", ""));
  }

  public static String right() {
    return IntStream.rangeClosed(1, 10)
        .mapToObj(k -> k + ",w" + k + "\n")
        .collect(joining("", "k,w\n", ""));
  }

  /** What {@link #JOB} gives for {@link #fill}, sorted, if there are at least ten rows. */
  public static List<String> joined(int rows, String value) {
    Stream<String> pairs =
        IntStream.range(0, rows)
            .mapToObj(i -> i % 10 + "," + value + i + "," + (i % 10 == 0 ? "" : "w" + i % 10));
    return Stream.concat(pairs, Stream.of("10,,w10")).sorted().toList();
  }

  /** The lines of a folder's parts without their headers, sorted. */
  public List<String> rows(String folder) throws IOException {
    List<String> rows = new ArrayList<>();
    for (FileStatus part : Storage.list(fs, path(folder))) {
      if (part.getPath().getName().matches("_?part-.*")) {
        Storage.readText(fs, part.getPath()).lines().skip(1).forEach(rows::add);
      }
    }
    Collections.sort(rows);
    return rows;
  }

  public Report report(String folder) throws IOException {
    return ReportFiles.readFrom(fs, path(folder)).orElseThrow();
  }

  /** The folder that holds the output while it is absent for a replace. */
  public String movedAside() throws IOException {
    FileStatus[] found = fs.globStatus(path("_tagjoin/out/*/previous"));
    assertThat(found).as("outputs that were moved aside").hasSize(1);
    return "_tagjoin/out/" + found[0].getPath().getParent().getName() + "/previous";
  }

  /** Copies another drop's output here. */
  public Drop withOutputOf(Drop other) throws IOException {
    return withCopyOf(other, "out");
  }

  public Drop withCopyOf(Drop other, String folder) throws IOException {
    for (String name : Storage.filesUnder(other.fs(), other.path(folder)).keySet()) {
      put(folder + "/" + name, Storage.readText(other.fs(), other.path(folder + "/" + name)));
    }
    return this;
  }

  /** Does what {@code tagjoin clean} does, and returns what it says. */
  public List<String> clean(Map<String, String> settings) throws IOException {
    List<String> said = new ArrayList<>();
    try (Engine engine = new Engine(new Configuration(), settings, Progress.SILENT)) {
      new Cleaner(engine, said::add).clean(path("out"));
    }
    return said;
  }

  /** Asserts that {@code out} is whole by its own report, and returns its rows. */
  public List<String> verifiedRows() throws IOException {
    assertThat(Verifier.verify(path("out"), fs.getConf()).problems()).isEmpty();
    return rows("out");
  }

  public JobSpec job() throws IOException {
    return JobFile.read("job.yaml", path("job.yaml"), fs.getConf()).toJob(root, Map.of(), null);
  }

  /** Runs the job in this process, and adds what it says to {@code said}. */
  public Outcome run(
      Configuration site, Map<String, String> settings, boolean replace, List<String> said)
      throws IOException {
    Progress progress =
        new Progress() {
          @Override
          public void say(String line) {
            said.add(line);
          }

          @Override
          public void jobStarted(String name, String tasks) {
            said.add("started " + name);
          }
        };

    try (Engine engine = new Engine(site, settings, progress)) {
      return Pipeline.runUpTo(
          Stage.PUBLISH, job(), RunSettings.DEFAULT.withReplace(replace), engine);
    }
  }

  public Outcome run(boolean replace) throws IOException {
    return run(
        new Configuration(), Map.of("tagjoin.lock.timeout.ms", "40"), replace, new ArrayList<>());
  }

  public static void assertPublished(Outcome outcome) {
    if (outcome.failure() != null) {
      throw new AssertionError(outcome.failure());
    }
  }
}
