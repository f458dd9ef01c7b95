package tagjoin.cli.command;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.io.FilenameUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.api.Rows;
import tagjoin.api.RunResult;
import tagjoin.cli.export.OneFile;
import tagjoin.cli.export.Printout;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.report.Report;
import tagjoin.spec.Compression;
import tagjoin.spec.FileFormat;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;
import tagjoin.spec.PartSettings;
import tagjoin.spec.yaml.JobDraft;
import tagjoin.storage.Storage;

/**
 * Delivers the result of {@code join} and {@code diff} to standard output, one file or a folder.
 * For the first two, the run publishes to a temporary folder, from which the rows are copied.
 */
final class Delivery implements Closeable {

  private final @Nullable String out;
  private final FileFormat format;
  private final boolean toFile;
  private final boolean replace;
  private final Terminal terminal;
  private @Nullable OneFile file;
  private Closeable tidyUp = () -> {};

  Delivery(@Nullable String out, @Nullable FileFormat asked, boolean replace, Terminal terminal) {
    Optional<FileFormat> named =
        Optional.ofNullable(out).flatMap(FileFormat.Use.ONE_FILE::formatOf);
    this.out = "-".equals(out) ? null : out;
    this.format = named.orElse(asked == null ? FileFormat.CSV : asked);
    this.toFile = named.isPresent();
    this.replace = replace;
    this.terminal = terminal;
    if (asked != null && asked != format) {
      throw TagjoinException.wrongJob(
          "--format is %s, but --out ends in .%s. Nothing was run. Change one of them.",
          asked, format);
    }
    if (format == FileFormat.XLSX && keepsTheFolder()) {
      throw TagjoinException.wrongJob(
          "A workbook is one file. Give --out a name that ends in .xlsx.");
    }
  }

  boolean keepsTheFolder() {
    return out != null && !toFile;
  }

  OneJoin.Purpose purpose() {
    return keepsTheFolder() ? OneJoin.Purpose.FOLDER : OneJoin.Purpose.RESULT;
  }

  void addTo(JobDraft draft) {
    if (format.madeFrom() != FileFormat.CSV) {
      draft.set("output.format", format);
    } else if (format == FileFormat.TSV) {
      draft.set("output.delimiter", "tab");
    }
  }

  /** Returns the output path for a printed job file, which is always a folder. */
  String folderToPrint() {
    return out == null ? "joined" : toFile ? FilenameUtils.removeExtension(out) : out;
  }

  /**
   * Returns the folder to which the run publishes. If {@code --out} names a file that cannot be
   * written, it throws now, before any work is done.
   */
  String folder(RunFlags.Session session) throws IOException {
    if (out != null && !toFile) {
      return out;
    }
    if (out != null) {
      Path path = Storage.real(Location.fromCurrentFolder(out).resolve(session.conf()));
      file = new OneFile("--out", path, replace, session.conf());
      file.checkPlace();
    }
    if (!session.tagjoin().runsOnCluster()) {
      return "file://" + session.scratch().resolve("out");
    }
    if (file == null || Storage.isLocal(file.path())) {
      throw TagjoinException.wrongJob(
          "On YARN, --out must name a folder or a file on the cluster, since its tasks cannot write"
              + " to this machine.");
    }
    Path beside = file.unfinished();
    tidyUp = () -> Storage.of(beside, session.conf()).delete(beside, true);
    return Storage.child(beside, "out").toString();
  }

  /**
   * Refuses output settings from {@code --set} that would have no effect on this kind of result.
   */
  void check(JobSpec job, boolean followsTheSettings) {
    PartSettings parts = job.output().parts();
    boolean plain =
        parts.delimiter() == format.delimiter()
            && parts.header()
            && parts.nullText().isEmpty()
            && parts.timestamps() == null
            && (parts.compression() == Compression.NONE || format.isColumnar());
    if (!keepsTheFolder() && !plain && (!followsTheSettings || format == FileFormat.XLSX)) {
      throw TagjoinException.wrongJob(
          "A setting under 'output' (delimiter, header, null_text, timestamps or compression) has"
              + " no effect on this result, and needs --out to be a folder. Remove that setting."
              + " For tabs, use --format tsv.");
    }
    if (toFile && format.isDelimited() && parts.compression() != Compression.NONE) {
      throw TagjoinException.wrongJob(
          "--out names a .%s file, which cannot be compressed. To get compressed output, leave out"
              + " --out and redirect the standard output.",
          format);
    }
    if (!keepsTheFolder() && parts.format() != format.madeFrom()) {
      throw TagjoinException.wrongJob(
          "output.format conflicts with this command's format, %s. Remove it, and choose the format"
              + " with --format or the extension of --out.",
          format);
    }
    if (out == null && !format.isDelimited() && terminal.outIsATerminal()) {
      throw TagjoinException.wrongJob(
          "A terminal cannot show %s. Add --out NAME.%s to the command.", format, format);
    }
  }

  /**
   * Prints or writes the result of a run that went well. For a file, it returns a line that says
   * so.
   */
  Optional<String> deliver(RunResult result, Function<RunResult, Rows> rowsOf, Configuration conf)
      throws IOException {
    if (!result.problems().isEmpty() || keepsTheFolder()) {
      return Optional.empty();
    }
    Rows table = rowsOf.apply(result);
    if (file != null) {
      refuseAnInput(file.path(), result.report(), conf);
      file.write(false, stream -> table.writeTo(stream, format.toString()), terminal);
      return Optional.of("Wrote " + Phrases.count(table.count(), "row") + " to " + out + ".");
    }
    Printout.print(table, format, terminal);
    if (terminal.out().checkError() && !terminal.outIsAPipe()) {
      throw TagjoinException.broken("%s", Terminal.CANNOT_PRINT);
    }
    return Optional.empty();
  }

  private void refuseAnInput(Path target, Report report, Configuration conf) throws IOException {
    for (Report.Table table : report.tables().values()) {
      for (Report.Input input : requireNonNull(table.inputs())) {
        Location read =
            Location.fromCurrentFolder(
                input.path().equals("-") ? "file:///dev/stdin" : input.path());
        if (Storage.real(read.resolve(conf)).equals(target)) {
          throw TagjoinException.wrongJob(
              "--out %s is one of the inputs, and was left as it is. Give another name.",
              String.valueOf(out));
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    tidyUp.close();
  }
}
