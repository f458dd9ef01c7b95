package tagjoin.pipeline.commit.rename;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;
import tagjoin.common.json.Fingerprint;
import tagjoin.common.message.TagjoinException;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.storage.Storage;

/**
 * Makes folders with the group, mode and access control lists of the one at the output's path, or
 * that one would get there now. The file system then gives each file made in them what it would
 * have got in the output.
 */
public final class OutputAccess {

  private final FileSystem fs;
  private final Path out;
  private final WorkFolder work;
  private final String twinName;
  private boolean inheritsNothing;

  public OutputAccess(RenameCommitter destination, WorkFolder work) {
    this.fs = destination.fs();
    this.out = destination.path();
    this.work = work;
    this.twinName = "_tagjoin-" + Fingerprint.ofText(out.getName());
  }

  /** Changes when files would get other rights. */
  public String fingerprint() throws IOException {
    boolean exists = fs.exists(out);
    FileStatus model = fs.getFileStatus(exists ? out : out.getParent());
    Object lists =
        Storage.isLocal(out)
            ? aclTool("getfacl", "--omit-header", model.getPath())
            : listsOf(model);
    return List.of(exists, model.getGroup(), Storage.mode(fs, model.getPath()), lists).toString();
  }

  /** Makes a folder in the work folder. */
  public void makeFolder(Path folder) throws IOException {
    FileStatus model = Storage.status(fs, out).orElse(null);
    Path twin = Storage.child(work.own(), twinName);
    if (model == null) {
      // The work folder may be older than the rights that the folder above hands down.
      makeIn(out.getParent(), twin);
      work.move(twin, folder);
      return;
    }
    if (Storage.isLocal(out)) {
      makeOnDisk(twin, model);
    } else {
      makeOnHdfs(twin, model);
    }
    Storage.setMode(fs, twin, Storage.mode(fs, out) | Storage.OWNER_FOLDER.toShort());
    work.move(twin, folder);
  }

  /** Removes what a run that died in {@link #makeIn} left. */
  void recover() throws IOException {
    for (Path parent :
        Storage.isLocal(out) ? List.of(out.getParent()) : List.of(out.getParent(), out)) {
      Path left = Storage.child(parent, twinName);
      if (fs.exists(left)) {
        work.checkHeld();
        Storage.deleteIfEmpty(fs, left);
      }
    }
  }

  /**
   * Lets a new folder inherit from {@code parent}, and moves it. A parent that is gone stays gone.
   */
  private void makeIn(Path parent, Path twin) throws IOException {
    Path made = Storage.child(parent, twinName);
    work.checkHeld();
    if (parent.equals(out)) {
      FileContext.getFileContext(fs.getUri(), fs.getConf())
          .mkdir(made, FsPermission.getDirDefault(), false);
    } else {
      fs.mkdirs(made);
    }
    work.move(made, twin);
  }

  private void makeOnDisk(Path twin, FileStatus model) throws IOException {
    if (!inheritsNothing) {
      // Copying adds the output's lists, but keeps one from above that someone took from the
      // output.
      aclTool("setfacl", "--remove-default", work.own());
      inheritsNothing = true;
    }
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
   * Java can neither read nor remove a disk's lists. Where these tools are missing, no one changes
   * any.
   */
  private static String aclTool(String tool, String option, Path folder) {
    try (InputStream said =
        new ProcessBuilder(tool, option, Storage.asLocal(folder).toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start()
            .getInputStream()) {
      return new String(said.readAllBytes(), UTF_8);
    } catch (IOException notInstalled) {
      return "";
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
      makeIn(out, twin);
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
    return model.hasAcl() ? fs.getAclStatus(model.getPath()).getEntries() : List.of();
  }
}
