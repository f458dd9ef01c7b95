package tagjoin.pipeline.commit.rename;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.common.json.Json;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.output.OutputNames;
import tagjoin.formats.output.PartFormats;
import tagjoin.formats.part.PartFormat;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.plan.JoinStep;
import tagjoin.plan.result.JoinResult;
import tagjoin.report.Report;
import tagjoin.report.summary.Reports;
import tagjoin.report.summary.RunSummary;
import tagjoin.storage.ChecksummedFiles;
import tagjoin.storage.DurableWrites;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;
import tagjoin.validate.ValidationResult;

/**
 * Assembles the output in the run's own folder, for {@link RenameCommit}. It borrows the files of
 * the join and of validation by renaming them. It first notes where each came from, so that after a
 * crash they can go back and those stages need not run again:
 *
 * <pre>
 * join-1a/step-1/output/held-00000          ⇄  run-3c/staging/output/part-00000.csv
 * validate-2b/_rejected/t/_part-00000.txt   ⇄  run-3c/staging/output/_rejected/t/_part-00000.txt
 * </pre>
 */
final class Staging {
  private static final String FOLDER = "staging";
  private static final String OUTPUT = "output";
  private static final String NOTE = "borrowed.json";

  /**
   * One borrowed file. {@code from} is relative to the work folder, and {@code to} to the staging
   * folder.
   */
  private record Loan(String from, String to) {}

  private final WorkFolder work;
  private final FileSystem fs;
  private final Path folder;
  private final OutputAccess access;

  Staging(WorkFolder work, OutputAccess access) {
    this.access = access;
    this.work = work;
    this.fs = work.fs();
    this.folder = Storage.child(work.own(), FOLDER);
  }

  Path output() {
    return Storage.child(folder, OUTPUT);
  }

  /** {@code earlier} is the report of the output that this one replaces. */
  Report assemble(
      RunSummary summary, String html, Report.Provenance provenance, Optional<Report> earlier)
      throws IOException {
    List<StoredFile> files = borrow(publishedNames(summary));
    files.add(writePrivate(OutputNames.PAGE, html));
    files.add(writePrivate(OutputNames.JOB, requireNonNull(summary.job()).text()));
    Report report = Reports.ofPublished(summary, provenance, earlier, null, files);
    DurableWrites.writeText(
        fs, Storage.child(output(), OutputNames.REPORT), Json.writeForPeople(report));
    Storage.writeText(fs, Storage.child(output(), OutputNames.SUCCESS), "");
    List<String> lost = new PublishedFolder(fs, output(), report).lost();
    if (!lost.isEmpty()) {
      throw TagjoinException.broken("%s has lost %s.", Storage.show(output()), Phrases.some(lost));
    }
    return report;
  }

  private StoredFile writePrivate(String name, String text) throws IOException {
    ChecksummedFiles files = new ChecksummedFiles(fs, output(), OUTPUT);
    try (OutputStream file = files.createPrivate(name)) {
      file.write(text.getBytes(UTF_8));
    }
    return files.made().get(0).within(OUTPUT);
  }

  /** Each file that was proved, with its path in the output. */
  private Map<StoredFile, String> publishedNames(RunSummary summary) {

    ValidationResult validated = requireNonNull(summary.validated());
    JoinStep last = summary.lastStep();
    JoinResult.JoinedStep joined = requireNonNull(summary.joined()).last();
    PartFormat format = PartFormats.of(requireNonNull(last.parts()), last.columns(), fs.getConf());
    Map<StoredFile, String> names = new LinkedHashMap<>();
    for (StoredFile part : joined.output().files()) {
      names.put(part, format.publishedName(part.within(joined.folder()).path()));
    }
    for (StoredFile receipt : validated.files()) {
      names.put(receipt, receipt.within(validated.folder()).path());
    }
    return names;
  }

  private List<StoredFile> borrow(Map<StoredFile, String> names) throws IOException {
    List<Loan> loans = new ArrayList<>();
    List<StoredFile> files = new ArrayList<>();
    names.forEach(
        (file, name) -> {
          loans.add(new Loan(file.path(), OUTPUT + "/" + name));
          files.add(file.at(name));
        });
    Storage.writeText(fs, Storage.child(folder, NOTE), Json.write(loans));
    Set<Path> folders = new HashSet<>(Set.of(folder));
    for (Loan loan : loans) {
      Path borrowed = Storage.child(folder, loan.to());
      makeFolders(borrowed.getParent(), folders);
      work.move(Storage.child(work.path(), loan.from()), borrowed);
    }
    return files;
  }

  /**
   * Creates a folder and its parents. Each gets the output's permissions, since query engines list
   * every subfolder.
   */
  private void makeFolders(Path wanted, Set<Path> made) throws IOException {
    if (made.add(wanted)) {
      makeFolders(wanted.getParent(), made);
      access.makeFolder(wanted);
    }
  }

  /** Takes over the staging folder that an earlier run left in {@code ended}, if there is one. */
  void takeOver(Path ended) throws IOException {
    Path theirs = Storage.child(ended, FOLDER);
    if (fs.exists(theirs)) {
      work.move(theirs, folder);
    }
  }

  /**
   * Undoes whatever part of {@link #assemble} was done. It can itself be cut short and repeated.
   */
  void giveBack() throws IOException {
    Path note = Storage.child(folder, NOTE);
    if (fs.exists(note) && fs.exists(output())) {
      for (Loan loan : Json.tryRead(Storage.readText(fs, note), Loan[].class).orElse(new Loan[0])) {
        Path borrowed = Storage.child(folder, loan.to());
        Path home = Storage.child(work.path(), loan.from());
        if (fs.exists(borrowed) && fs.exists(home.getParent()) && !fs.exists(home)) {
          work.move(borrowed, home);
        }
      }
    }
    work.discard(folder);
  }
}
