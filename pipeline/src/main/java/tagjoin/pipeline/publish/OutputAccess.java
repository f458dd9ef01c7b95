package tagjoin.pipeline.publish;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.security.AccessControlException;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.storage.Storage;
import tagjoin.pipeline.work.WorkFolder;

/**
 * Makes folders with the group, mode and access control lists of the one at the output's path. The
 * file system then gives each file made in them what it would have got there.
 */
public final class OutputAccess {
  private static final String TWIN = "_tagjoin-twin";

  private final FileSystem fs;
  private final Path out;
  private final WorkFolder work;
  private boolean inheritsNothing;

  public OutputAccess(Destination destination, WorkFolder work) {
    this.fs = destination.fs();
    this.out = destination.path();
    this.work = work;
  }

  /**
   * Changes when files would get other rights. Java cannot read a disk's lists, but can tell that a
   * folder was touched.
   */
  public String fingerprint() throws IOException {
    FileStatus model = Storage.status(fs, out).orElse(null);
    if (model == null) {
      return "";
    }
    return Storage.isLocal(out)
        ? Storage.changeTime(model)
        : model.getGroup() + model.getPermission() + listsOf(model);
  }

  /** Makes a folder in the work folder. Without an output, it inherits as the output would have. */
  public void makeFolder(Path folder) throws IOException {
    FileStatus model = Storage.status(fs, out).orElse(null);
    if (model == null) {
      fs.mkdirs(folder);
      return;
    }
    Path twin = Storage.child(work.own(), TWIN);
    if (Storage.isLocal(out)) {
      makeOnDisk(twin, model);
    } else {
      makeOnHdfs(twin, model);
    }
    Storage.setMode(fs, twin, Storage.mode(fs, out) | Storage.OWNER_FOLDER.toShort());
    work.move(twin, folder);
  }

  /** Removes what a run that died in {@link #makeFolder} may have left in the output. */
  void recover() throws IOException {
    if (!Storage.isLocal(out) && fs.exists(Storage.child(out, TWIN))) {
      Storage.deleteIfEmpty(fs, Storage.child(out, TWIN));
    }
  }

  private void makeOnDisk(Path twin, FileStatus model) throws IOException {
    stopInheriting();
    // This copies no entries, and is Java's one way to copy a folder's lists.
    Files.copy(Storage.asLocal(out), Storage.asLocal(twin), StandardCopyOption.COPY_ATTRIBUTES);
    try {
      if (!fs.getFileStatus(twin).getGroup().equals(model.getGroup())) {
        Files.setAttribute(
            Storage.asLocal(twin),
            "unix:gid",
            Files.getAttribute(Storage.asLocal(out), "unix:gid"));
      }
    } catch (FileSystemException notAMember) {
      fs.delete(twin, false);
      throw TagjoinException.wrongJob(
              "%s has the group %s, which you are not in, so a new output could not get it. It was"
                  + " left as it is. Join that group, or give it to the folder above, with chmod"
                  + " g+s.",
              Storage.show(out), model.getGroup())
          .because(notAMember);
    }
  }

  /**
   * Copying adds the output's lists, but does not take away one that the folder above hands down
   * and that someone took from the output. Whoever did has setfacl.
   */
  private void stopInheriting() {
    if (inheritsNothing) {
      return;
    }
    inheritsNothing = true;
    try {
      new ProcessBuilder("setfacl", "--remove-default", Storage.asLocal(work.own()).toString())
          .redirectError(ProcessBuilder.Redirect.DISCARD)
          .start()
          .onExit()
          .join();
    } catch (IOException notInstalled) {
      // Then no list was taken away on this machine.
    }
  }

  private void makeOnHdfs(Path twin, FileStatus model) throws IOException {
    fs.mkdirs(twin);
    try {
      if (!fs.getFileStatus(twin).getGroup().equals(model.getGroup())) {
        fs.setOwner(twin, null, model.getGroup());
      }
    } catch (AccessControlException notAMember) {
      // HDFS still hands the group down to a folder that is made inside.
      fs.delete(twin, false);
      work.checkHeld();
      fs.mkdirs(Storage.child(out, TWIN));
      work.move(Storage.child(out, TWIN), twin);
    }
    if (fs.getFileStatus(twin).hasAcl()) {
      fs.removeAcl(twin);
    }
    if (model.hasAcl()) {
      fs.setPermission(twin, model.getPermission());
      fs.modifyAclEntries(twin, listsOf(model));
    }
  }

  private List<AclEntry> listsOf(FileStatus model) throws IOException {
    return model.hasAcl() ? fs.getAclStatus(out).getEntries() : List.of();
  }
}
