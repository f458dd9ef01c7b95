package tagjoin.pipeline.commit.rename;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.Trash;
import tagjoin.common.message.BestEffort;
import tagjoin.common.message.Causes;
import tagjoin.common.message.TagjoinException;
import tagjoin.pipeline.commit.Commit;
import tagjoin.pipeline.commit.RunFiles;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.report.Report;
import tagjoin.report.summary.RunSummary;
import tagjoin.runtime.Progress;
import tagjoin.runtime.ScratchFolder;
import tagjoin.storage.DurableWrites;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;

/**
 * Publishes an output by renaming its folder into place.
 *
 * <ol>
 *   <li>{@link Staging} assembles the new output in the run's own folder.
 *   <li>Its files are synced to disk.
 *   <li>In a replace, the earlier output is renamed to {@code previous} in the run's own folder.
 *   <li>The new output is renamed into place, and that rename is synced. This is the commit point.
 *   <li>{@link #recover} deletes {@code previous}, or puts it back if step 4 did not happen.
 * </ol>
 *
 * <p>Both renames go through the run's own folder, so only the holder of the lock can make them.
 * The order of the syncs means that even a power cut leaves one whole output.
 */
final class RenameCommit implements Commit {
  static final String PREVIOUS = "previous";

  private final RenameCommitter destination;
  private final WorkFolder work;
  private final FileSystem fs;
  private final OutputAccess access;
  private final Staging staging;
  private final Progress progress;
  private final DurableWrites durable;

  /** Where the earlier output waits until the new one is in its place. */
  private final Path aside;

  /**
   * Whether the output need not survive a power cut. Without a folder to keep, {@code join} and
   * {@code diff} publish in the scratch folder, and delete that before they end.
   */
  private final boolean temporary;

  RenameCommit(RenameCommitter destination, WorkFolder work, Progress progress) {
    this.progress = progress;
    this.destination = destination;
    this.work = work;
    this.fs = work.fs();
    this.durable = new DurableWrites(fs, progress::say);
    this.access = new OutputAccess(destination, work);
    this.staging = new Staging(work, access);
    this.aside = Storage.child(work.own(), PREVIOUS);
    this.temporary =
        Storage.isLocal(destination.path())
            && ScratchFolder.holds(Storage.asLocal(destination.path()).toString());
  }

  @Override
  public void makeFolderForParts(Path folder) throws IOException {
    access.makeFolder(folder);
  }

  @Override
  public String rightsFingerprint() throws IOException {
    return access.fingerprint();
  }

  @Override
  public Closeable prepare(List<StoredFile> parts) {
    return temporary || !Storage.isLocal(work.path())
        ? Commit.super.prepare(parts)
        : new EarlySync(fs, parts.stream().map(part -> part.in(work.path())).toList(), durable);
  }

  @Override
  public Report publish(
      RunSummary summary, String page, Report.Provenance provenance, boolean replace)
      throws IOException {
    Report report =
        staging.assemble(summary, page, provenance, destination.published().map(RunFiles::report));
    if (!temporary) {
      forceStaged();
    }
    if (replace && !destination.isVacant()) {
      work.move(destination.path(), aside);
      // Someone may have added a file during the run. Check again, now that no one else can reach
      // the folder.
      destination.checkOnlyOurs(destination.ownOutputAt(aside));
    }
    work.moveIntoPlace(staging.output(), destination.path());
    if (!temporary) {
      forceRenames();
    }
    return report;
  }

  private void forceStaged() throws IOException {
    try {
      durable.forceAll(staging.output());
    } catch (IOException failure) {
      // Discard the files. Linux reports a failed write only once, and may then serve the lost
      // bytes from memory. A rerun that got these files back would read them, sync them without an
      // error, and publish.
      BestEffort.after(failure, () -> work.discard(staging.output()));
      throw failure;
    }
    // The earlier output is about to move into the run's folder, so the path to it must be durable
    // too. That path includes the output's parent.
    durable.forcePathTo(work.own());
  }

  /**
   * Syncs the folders at both ends of the renames: the output's parent and the run's own folder.
   */
  private void forceRenames() {
    durable.forceFolder(destination.path().getParent());
    durable.forceFolder(work.own());
  }

  /** An output that was moved aside is put back or, if a new one is in its place, deleted. */
  @Override
  public boolean recover() throws IOException {
    access.recover();
    boolean restored = restoreOrDelete(aside);
    staging.giveBack();
    for (Path ended : work.ended()) {
      restored |= restoreOrDelete(Storage.child(ended, PREVIOUS));
      staging.takeOver(ended);
      staging.giveBack();
      work.discard(ended);
    }
    // Release 0.1.0 kept it at the top of the work folder.
    return restoreOrDelete(Storage.child(work.path(), PREVIOUS)) || restored;
  }

  private boolean restoreOrDelete(Path previous) throws IOException {
    if (!fs.exists(previous)) {
      return false;
    }
    if (destination.isVacant()) {
      takeOver(previous);
      work.moveIntoPlace(aside, destination.path());
      forceRenames();
      return true;
    }
    Optional<PublishedFolder> earlier = PublishedFolder.at(fs, previous);
    if (PublishedFolder.at(fs, destination.path()).isEmpty()
        || earlier.isEmpty()
        || !earlier.get().strangers().isEmpty()) {
      work.checkHeld();
      throw TagjoinException.wrongJob(
          "An interrupted --replace left the earlier output in %s. It cannot be restored, since %s"
              + " now exists. Move one of the two away.",
          Storage.show(previous), Storage.show(destination.path()));
    }
    takeOver(previous);
    // The run that put the new output there may have died before it synced that rename.
    forceRenames();
    moveToTrash(aside);
    work.discard(aside);
    return false;
  }

  private void takeOver(Path previous) throws IOException {
    if (!previous.equals(aside)) {
      work.move(previous, aside);
    }
  }

  /**
   * Moves a replaced output to the cluster's trash, if it has one, as {@code hdfs dfs -rm} would.
   */
  private void moveToTrash(Path replaced) {
    try {
      if (!Storage.isLocal(replaced) && Trash.moveToAppropriateTrash(fs, replaced, fs.getConf())) {
        progress.say(
            "The earlier output is in the trash: "
                + Path.mergePaths(Storage.child(fs.getTrashRoot(replaced), "Current"), replaced));
      }
    } catch (IOException e) {
      progress.say(
          "The earlier output is deleted, since it could not be moved to the trash: "
              + Causes.describe(e));
    }
  }
}
