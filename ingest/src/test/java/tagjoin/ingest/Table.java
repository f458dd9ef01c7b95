package tagjoin.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import tagjoin.common.message.Message;
import tagjoin.data.row.Block;
import tagjoin.data.type.Column;
import tagjoin.formats.block.BlockReader;
import tagjoin.ingest.listing.FileVersions;
import tagjoin.ingest.listing.Inputs;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.plan.result.IngestResult;
import tagjoin.plan.result.IngestedTable;
import tagjoin.plan.result.StoredRows;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.JobSpec;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Attempt;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;

/** Ingests one table with the real job, and reads back what was stored. */
record Table(
    List<String> columns,
    List<String> rows,
    List<String> rejected,
    IngestedTable counts,
    List<String> warnings,
    int tasks) {
  /**
   * {@code settings} are the table's, as a job file has them between braces. Each row is "line:
   * values".
   */
  static Table ingest(Path folder, String settings, Map<String, String> hadoop) throws IOException {
    return ingest(folder, settings, hadoop, UnaryOperator.identity());
  }

  static Table ingest(Path folder, String settings) throws IOException {
    return ingest(folder, settings, Map.of());
  }

  static Table ingest(
      Path folder,
      String settings,
      Map<String, String> hadoop,
      UnaryOperator<List<FileSplit>> handOut)
      throws IOException {
    String text = jobFor(folder, settings);
    Attempt attempt =
        new Attempt(Storage.local(Files.createTempDirectory(folder, "_work")), "ingest");
    try (Engine engine = new Engine(new Configuration(), hadoop, Progress.SILENT)) {
      SniffedInputs sniffed = survey(folder, text, engine);
      IngestResult ingested = new IngestStage(sniffed, engine, attempt, handOut).run();
      IngestedTable table = ingested.table("t");
      return new Table(
          Column.names(table.columns()),
          read(table.rows(), ingested, attempt, engine),
          read(table.rejected(), ingested, attempt, engine),
          table,
          ingested.warnings().stream().map(Message::text).toList(),
          table.rows().files().size());
    }
  }

  /** The values of a small table's rows, read without a job, which is much quicker. */
  static List<String> sample(Path folder, String settings) throws IOException {
    try (Engine engine = new Engine(new Configuration(), Map.of(), Progress.SILENT)) {
      return values(survey(folder, jobFor(folder, settings), engine), engine);
    }
  }

  /** The same, for the table t of any job. */
  static List<String> values(SniffedInputs sniffed, Engine engine) throws IOException {
    return Sample.of(sniffed.table("t"), engine).rows().stream()
        .map(row -> String.join("|", row.values()))
        .toList();
  }

  private static String jobFor(Path folder, String settings) throws IOException {
    Files.writeString(folder.resolve(".other"), "k\n1\n");
    return "{tables: {t: {%s}, o: {path: .other}}, from: t, joins: [{table: o, on: [k]}], output: {path: out}}"
        .formatted(settings);
  }

  static SniffedInputs survey(Path folder, String jobFile, Engine engine) throws IOException {
    JobSpec job = JobFile.of("job", jobFile).toJob(Storage.local(folder), Map.of(), null);
    return SniffedInputs.of(
        job, Inputs.list(job, engine, own -> false, new FileVersions()), engine);
  }

  private static List<String> read(
      StoredRows stored, IngestResult ingested, Attempt attempt, Engine engine) throws IOException {
    List<String> rows = new ArrayList<>();
    for (StoredFile file : stored.files()) {
      BlockReader.readAll(
          file.in(attempt.work()),
          file.bytes(),
          engine.conf(),
          Block.rowsTo(
              row ->
                  rows.add(
                      ingested.origins().lineOf(row.origin())
                          + ": "
                          + String.join("|", row.values()))));
    }
    assertThat(rows).hasSize((int) stored.count());
    return rows;
  }

  List<String> values() {
    return rows.stream().map(row -> row.substring(row.indexOf(' ') + 1)).toList();
  }

  /** What the failed checks say. */
  String blocked() {
    return counts.checks().stream()
        .filter(check -> !check.passed())
        .map(check -> check.finding().text())
        .collect(joining(" "));
  }

  static Map<String, String> splitsOf(int bytes) {
    return Map.of("mapreduce.input.fileinputformat.split.maxsize", Integer.toString(bytes));
  }

  /** Names and contents, in turn. A content is a string or bytes. */
  static byte[] zip(Object... entries) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(file)) {
      for (int i = 0; i < entries.length; i += 2) {
        zip.putNextEntry(new ZipEntry((String) entries[i]));
        zip.write(
            entries[i + 1] instanceof String text ? text.getBytes(UTF_8) : (byte[]) entries[i + 1]);
      }
    }
    return file.toByteArray();
  }
}
