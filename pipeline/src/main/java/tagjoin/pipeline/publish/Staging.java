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
import tagjoin.core.storage.Attempt;
import tagjoin.core.storage.FileMaker;
import tagjoin.core.storage.Json;
import tagjoin.core.storage.Storage;
import tagjoin.core.storage.StoredFile;
import tagjoin.validate.Validated;
import tagjoin.validate.report.Account;
import tagjoin.validate.report.Page;
import tagjoin.validate.report.Report;
import tagjoin.validate.report.Reports;

/**
 * The output as it is put together, in a publish attempt's own folder. It borrows the join's and
 * validation's folders by rename, and notes where from, so that after a crash they can go back.
 */
final class Staging {
  private static final String OUTPUT = "output";
  private static final String NOTE = "borrowed.json";

  /** {@code from} counts from the work folder, and {@code to} from the attempt's. */
  private record Loan(String from, String to) {}

  private final FileSystem fs;
  private final Attempt attempt;

  Staging(FileSystem fs, Attempt attempt) {
    this.fs = fs;
    this.attempt = attempt;
  }

  Path output() {
    return Storage.child(attempt.folder(), OUTPUT);
  }

  Report assemble(Account account, Report.Provenance provenance) throws IOException {
    Joined.JoinedStep last = requireNonNull(account.joined()).last();
    Validated validated = requireNonNull(account.validated());
    List<Loan> loans = new ArrayList<>(List.of(new Loan(last.folder(), OUTPUT)));
    Validated.SIDE_FOLDERS.forEach(
        name -> loans.add(new Loan(validated.folder() + "/" + name, OUTPUT + "/" + name)));
    Storage.writeText(fs, Storage.child(attempt.folder(), NOTE), Json.write(loans));
    for (Loan loan : loans) {
      Storage.move(
          fs,
          Storage.child(attempt.work(), loan.from()),
          Storage.child(attempt.folder(), loan.to()));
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

  /**
   * Undoes whatever part of {@link #assemble} was done. It can itself be cut short and repeated.
   */
  void giveBack() throws IOException {
    Path note = Storage.child(attempt.folder(), NOTE);
    if (!fs.exists(note) || !fs.exists(output())) {
      return;
    }
    for (String added : List.of(PublishedFolder.SUCCESS, Report.FILE, Page.FILE)) {
      fs.delete(Storage.child(output(), added), false);
    }
    Loan[] loans = Json.tryRead(Storage.readText(fs, note), Loan[].class).orElse(new Loan[0]);
    for (int i = loans.length - 1; i >= 0; i--) {
      Path borrowed = Storage.child(attempt.folder(), loans[i].to());
      Path home = Storage.child(attempt.work(), loans[i].from());
      if (fs.exists(borrowed) && fs.exists(home.getParent()) && !fs.exists(home)) {
        Storage.move(fs, borrowed, home);
      }
    }
  }
}
