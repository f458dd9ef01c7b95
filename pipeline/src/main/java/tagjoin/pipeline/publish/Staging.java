package tagjoin.pipeline.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.message.Words;
import tagjoin.core.result.Joined;
import tagjoin.core.storage.FileMaker;
import tagjoin.core.storage.Json;
import tagjoin.core.storage.Storage;
import tagjoin.core.storage.StoredFile;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.validate.Validated;
import tagjoin.validate.report.Account;
import tagjoin.validate.report.Page;
import tagjoin.validate.report.Report;
import tagjoin.validate.report.Reports;

/**
 * The output as it is put together, in the run's own folder. It borrows the join's and validation's
 * folders by rename, and notes where from, so that after a crash they can go back:
 *
 * <pre>
 * join-1a/step-1/output    ⇄  run-3c/staging/output
 * validate-2b/_unmatched   ⇄  run-3c/staging/output/_unmatched
 * </pre>
 */
final class Staging {
  private static final String FOLDER = "staging";
  private static final String OUTPUT = "output";
  private static final String NOTE = "borrowed.json";

  /** {@code from} counts from the work folder, and {@code to} from the staging folder. */
  private record Loan(String from, String to) {}

  private final WorkFolder work;
  private final FileSystem fs;
  private final Path folder;

  Staging(WorkFolder work) {
    this.work = work;
    this.fs = work.fs();
    this.folder = Storage.child(work.own(), FOLDER);
  }

  Path output() {
    return Storage.child(folder, OUTPUT);
  }

  Report assemble(Account account, Report.Provenance provenance) throws IOException {
    Joined.JoinedStep last = requireNonNull(account.joined()).last();
    Validated validated = requireNonNull(account.validated());
    List<Loan> loans = new ArrayList<>(List.of(new Loan(last.folder(), OUTPUT)));
    Validated.SIDE_FOLDERS.forEach(
        name -> loans.add(new Loan(validated.folder() + "/" + name, OUTPUT + "/" + name)));
    Storage.writeText(fs, Storage.child(folder, NOTE), Json.write(loans));
    for (Loan loan : loans) {
      work.move(Storage.child(work.path(), loan.from()), Storage.child(folder, loan.to()));
    }
    for (String name : Validated.SIDE_FOLDERS) {
      fs.setPermission(Storage.child(output(), name), Storage.OWNER_FOLDER);
    }

    FileMaker page = new FileMaker(fs, output(), OUTPUT);
    try (OutputStream out = page.createPrivate(Page.FILE)) {
      out.write(Page.of(account).getBytes(UTF_8));
    }
    List<StoredFile> files = new ArrayList<>();
    last.output().files().forEach(file -> files.add(file.within(last.folder())));
    validated.files().forEach(file -> files.add(file.within(validated.folder())));
    page.made().forEach(file -> files.add(file.within(OUTPUT)));
    Report report = Reports.of(account, provenance, files);
    Storage.writeText(fs, Storage.child(output(), Report.FILE), report.toJson());
    Storage.writeText(fs, Storage.child(output(), PublishedFolder.SUCCESS), "");

    PublishedFolder whole = new PublishedFolder(fs, output(), report);
    for (String unproved : whole.strangers()) {
      fs.delete(Storage.child(output(), unproved), false);
    }
    if (!whole.lost().isEmpty()) {
      throw TagjoinException.broken(
          "%s has lost %s.", Storage.show(output()), Words.some(whole.lost()));
    }
    return report;
  }

  /** Makes this run's what an earlier one was putting together in {@code ended}, if anything. */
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
      for (String added : List.of(PublishedFolder.SUCCESS, Report.FILE, Page.FILE)) {
        fs.delete(Storage.child(output(), added), false);
      }
      Loan[] loans = Json.tryRead(Storage.readText(fs, note), Loan[].class).orElse(new Loan[0]);
      for (int i = loans.length - 1; i >= 0; i--) {
        Path borrowed = Storage.child(folder, loans[i].to());
        Path home = Storage.child(work.path(), loans[i].from());
        if (fs.exists(borrowed) && fs.exists(home.getParent()) && !fs.exists(home)) {
          work.move(borrowed, home);
        }
      }
    }
    work.discard(folder);
  }
}
