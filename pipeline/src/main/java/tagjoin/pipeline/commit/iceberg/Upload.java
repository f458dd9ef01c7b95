package tagjoin.pipeline.commit.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.jspecify.annotations.Nullable;
import tagjoin.common.json.Json;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.output.OutputNames;
import tagjoin.formats.parquet.read.ParquetFile;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.report.Report;
import tagjoin.report.advice.JoinSummary;
import tagjoin.report.summary.Reports;
import tagjoin.report.summary.RunSummary;
import tagjoin.runtime.Progress;
import tagjoin.storage.ChecksummedFiles;
import tagjoin.storage.DurableWrites;
import tagjoin.storage.InParallel;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;
import tagjoin.validate.ValidationResult;
import tagjoin.validate.proof.output.ReadBack;

/**
 * One run's files at a table's location: the data files, and the folder with the report and
 * receipts. They mean nothing until a commit names them.
 */
final class Upload {
  private static final int AT_ONCE = 4;

  private final String run;
  private final OutputColumns columns;
  private final List<?> layout;
  private final Configuration conf;
  private final DataFileWriter writer;
  private final Path folder;
  private final List<DataFileWriter.Written> written = new ArrayList<>();
  private @Nullable Report report;

  /** {@code run} is the name from {@link Ledger#nextRunOf}. */
  Upload(Table table, String run, OutputColumns columns, Configuration conf) throws IOException {
    this.run = run;
    this.columns = columns;
    this.layout = layoutOf(table);
    this.conf = conf;
    this.writer = new DataFileWriter(table, columns, conf);
    this.folder = Storage.child(Ledger.reportsOf(table, columns.output(), conf), run);
  }

  String run() {
    return run;
  }

  /**
   * Whether the files suit the table, which someone may have altered or made since they were
   * written.
   */
  boolean fits(Table table) {
    return layout.equals(layoutOf(table));
  }

  private List<?> layoutOf(Table table) {
    return List.of(
        String.valueOf(table.uuid()),
        table.location(),
        table.spec(),
        columns.idsIn(table.schema()).stream().map(table.schema()::findField).toList());
  }

  /** Only there after {@link #addReport}. */
  Report report() {
    return requireNonNull(report);
  }

  List<DataFile> dataFiles() {
    return written.stream().map(DataFileWriter.Written::file).toList();
  }

  static boolean isNameOfAPart(String name) {
    return name.matches("part-\\d+-" + Ledger.RUN + "\\.parquet");
  }

  /** Copies the parts that have rows. */
  void addParts(ProvedParts parts, Progress progress) throws IOException {
    DurableWrites durable = new DurableWrites(Storage.of(writer.folder(), conf), progress::say);
    InParallel.map(
            IntStream.range(0, parts.files().size()).boxed().toList(),
            AT_ONCE,
            number -> {
              try (ParquetFile part = parts.open(parts.files().get(number))) {
                if (part.rows() == 0) {
                  return Optional.<DataFileWriter.Written>empty();
                }
                DataFileWriter.Written file =
                    writer.write(
                        part, String.format(Locale.ROOT, "part-%05d-%s.parquet", number, run));
                durable.forceFile(file.stored().in(writer.folder()));
                return Optional.of(file);
              }
            })
        .forEach(file -> file.ifPresent(written::add));
    if (!written.isEmpty()) {
      durable.forcePathTo(writer.folder());
    }
  }

  /**
   * Copies the receipts from the work folder, and writes the page and the report beside them.
   * {@code earlier} is the report that this one replaces.
   */
  void addReport(
      WorkFolder work,
      RunSummary summary,
      String page,
      Report.Provenance provenance,
      Optional<Report> earlier,
      Schema schema)
      throws IOException {
    FileSystem fs = Storage.of(folder, conf);
    ValidationResult validated = requireNonNull(summary.validated());
    List<StoredFile> files =
        new ArrayList<>(written.stream().map(DataFileWriter.Written::stored).toList());
    for (StoredFile receipt : validated.files()) {
      StoredFile proved = receipt.within(validated.folder());
      try (InputStream in = work.fs().open(receipt.in(work.path()))) {
        if (!writePrivate(proved.path(), in).equals(proved)) {
          throw TagjoinException.broken(
              "%s has changed since it was proved. Remove the work folder with tagjoin clean, and"
                  + " run again.",
              Storage.show(receipt.in(work.path())));
        }
      }
      files.add(proved);
    }
    files.add(writePrivate(OutputNames.PAGE, IOUtils.toInputStream(page, UTF_8)));
    files.add(
        writePrivate(
            OutputNames.JOB, IOUtils.toInputStream(requireNonNull(summary.job()).text(), UTF_8)));
    JoinSummary last = summary.joins().get(summary.joins().size() - 1);
    Report.Iceberg place =
        new Report.Iceberg(
            columns.output().toString(),
            writer.folder().toString(),
            columns.idsIn(schema).subList(0, columns.columns().size()),
            ReadBack.sidesOf(last.step()),
            PartitionRows.checksumOf(last.findings().written()));
    report = Reports.ofPublished(summary, provenance, earlier, place, files);
    if (dataFiles().stream().mapToLong(DataFile::recordCount).sum() != report.outputRows()) {
      throw TagjoinException.broken(
          "The copies for %s do not have the rows that were proved. Remove the work folder with"
              + " tagjoin clean, and run again.",
          columns.output());
    }
    DurableWrites.writeText(
        fs, Storage.child(folder, OutputNames.REPORT), Json.writeForPeople(report));
    DurableWrites durable = new DurableWrites(fs, warning -> {});
    durable.forceAll(folder);
    durable.forcePathTo(folder);
  }

  private StoredFile writePrivate(String name, InputStream content) throws IOException {
    ChecksummedFiles files = new ChecksummedFiles(Storage.of(folder, conf), folder, "");
    try (OutputStream file = files.createForOutput(name, Storage.OWNER_FILE)) {
      content.transferTo(file);
    }
    return files.made().get(0).at(name);
  }

  /** Deletes it all. Only call this if no commit can have named the files. */
  void discard() throws IOException {
    FileSystem fs = Storage.of(writer.folder(), conf);
    for (FileStatus file : Storage.list(fs, writer.folder())) {
      if (file.getPath().getName().contains(run)) {
        fs.delete(file.getPath(), false);
      }
    }
    Storage.of(folder, conf).delete(folder, true);
  }
}
