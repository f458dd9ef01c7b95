package tagjoin.pipeline.publish;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import tagjoin.core.job.Stage;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.storage.Access;
import tagjoin.core.storage.Attempt;
import tagjoin.core.storage.Storage;
import tagjoin.pipeline.work.Attempts;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.validate.report.Account;
import tagjoin.validate.report.Report;

/**
 * The last stage. One rename makes the output appear whole; a replace first moves the earlier one
 * aside.
 */
public final class Publisher {
  private final Destination destination;
  private final WorkFolder work;
  private final Attempts attempts;
  private final FileSystem fs;

  public Publisher(Destination destination, WorkFolder work) {
    this.destination = destination;
    this.work = work;
    this.attempts = new Attempts(work);
    this.fs = work.fs();
  }

  public Report publish(Account account, Report.Provenance provenance, boolean replace)
      throws IOException {
    Staging staging = new Staging(fs, attempts.begin(Stage.PUBLISH));
    Report report = staging.assemble(account, provenance);
    if (fs.exists(destination.path())) {
      // Whoever closed the folder to others did not mean only the output that was in it.
      Access.copy(fs, destination.path(), staging.output());
    }
    work.checkHeld();
    if (destination.isVacant()) {
      Storage.deleteIfEmpty(fs, destination.path());
    } else if (replace) {
      Storage.move(fs, destination.path(), work.previous());
      // Someone may have added a file while the run went on. Now no one can.
      destination.checkOnlyOurs(destination.published(work.previous()));
    }
    Storage.move(fs, staging.output(), destination.path());
    return report;
  }

  /** Undoes a publish that was cut short, and says whether that put an earlier output back. */
  public boolean recover() throws IOException {
    List<Attempt> unfinished = attempts.of(Stage.PUBLISH);
    work.checkHeld();
    List<Attempt> taken = new ArrayList<>();
    for (Attempt attempt : unfinished) {
      // Under a new name, a publisher that was only asleep can no longer rename it into place.
      Attempt renamed = attempts.fresh(Stage.PUBLISH);
      Storage.move(fs, attempt.folder(), renamed.folder());
      taken.add(renamed);
    }
    boolean restored = fs.exists(work.previous()) && settlePrevious();
    for (Attempt attempt : taken) {
      new Staging(fs, attempt).giveBack();
      work.discard(attempt.folder());
    }
    return restored;
  }

  private boolean settlePrevious() throws IOException {
    if (destination.isVacant()) {
      Storage.deleteIfEmpty(fs, destination.path());
      Storage.move(fs, work.previous(), destination.path());
      return true;
    }
    Optional<PublishedFolder> earlier = PublishedFolder.at(fs, work.previous());
    if (PublishedFolder.at(fs, destination.path()).isEmpty()
        || earlier.isEmpty()
        || !earlier.get().strangers().isEmpty()) {
      throw TagjoinException.wrongJob(
          "A replace was cut short and left the earlier output in %s, but %s is now in the way."
              + " Move one of them.",
          Storage.show(work.previous()), Storage.show(destination.path()));
    }
    work.discard(work.previous());
    return false;
  }
}
