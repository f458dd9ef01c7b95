package tagjoin.pipeline.publish;

import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.storage.Access;
import tagjoin.core.storage.Storage;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.validate.report.Account;
import tagjoin.validate.report.Report;

/**
 * The last stage. One rename makes the output appear whole; a replace first moves the earlier one
 * aside. Both pass through the run's own folder, so only the holder of the lock can make them.
 */
public final class Publisher {
  private static final String PREVIOUS = "previous";

  private final Destination destination;
  private final WorkFolder work;
  private final FileSystem fs;
  private final Staging staging;

  /** Where the earlier output waits until the new one is in its place. */
  private final Path aside;

  public Publisher(Destination destination, WorkFolder work) {
    this.destination = destination;
    this.work = work;
    this.fs = work.fs();
    this.staging = new Staging(work);
    this.aside = Storage.child(work.own(), PREVIOUS);
  }

  /** Whether it returns or throws, {@link #recover} must follow. */
  public Report publish(Account account, Report.Provenance provenance, boolean replace)
      throws IOException {
    Report report = staging.assemble(account, provenance);
    if (fs.exists(destination.path())) {
      // Whoever closed the folder to others did not mean only the output that was in it.
      Access.copy(fs, destination.path(), staging.output());
    }
    if (destination.isVacant()) {
      Storage.deleteIfEmpty(fs, destination.path());
    } else if (replace) {
      work.move(destination.path(), aside);
      // Someone may have added a file while the run went on. Now no one can.
      destination.checkOnlyOurs(destination.published(aside));
    }
    work.move(staging.output(), destination.path());
    return report;
  }

  /**
   * Ends whatever publishing this run or an earlier one began: an output that was moved aside is
   * put back or, if a new one is in its place, deleted. Says whether one was put back.
   */
  public boolean recover() throws IOException {
    boolean restored = resolve(aside);
    staging.giveBack();
    for (Path ended : work.ended()) {
      restored |= resolve(Storage.child(ended, PREVIOUS));
      staging.takeOver(ended);
      staging.giveBack();
      work.discard(ended);
    }
    // Release 0.1.0 kept it at the top of the work folder.
    return resolve(Storage.child(work.path(), PREVIOUS)) || restored;
  }

  private boolean resolve(Path previous) throws IOException {
    if (!fs.exists(previous)) {
      return false;
    }
    if (destination.isVacant()) {
      if (!previous.equals(aside)) {
        work.move(previous, aside);
      }
      Storage.deleteIfEmpty(fs, destination.path());
      work.move(aside, destination.path());
      return true;
    }
    Optional<PublishedFolder> earlier = PublishedFolder.at(fs, previous);
    if (PublishedFolder.at(fs, destination.path()).isEmpty()
        || earlier.isEmpty()
        || !earlier.get().strangers().isEmpty()) {
      work.checkHeld();
      throw TagjoinException.wrongJob(
          "A replace was cut short and left the earlier output in %s, but %s is now in the way."
              + " Move one of them.",
          Storage.show(previous), Storage.show(destination.path()));
    }
    work.discard(previous);
    return false;
  }
}
