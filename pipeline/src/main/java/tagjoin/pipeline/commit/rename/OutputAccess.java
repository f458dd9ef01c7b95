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
 * Creates folders with the permissions that the output must have: its group, mode and access
 * control lists (ACLs). The file system then gives each file that is created in such a folder the
 * permissions that it would have got in the output itself.
 *
 * <ol>
 *   <li>Create an empty folder, the permission template.
 *   <li>If the output exists, copy its permissions to the template. Otherwise the template is
 *       created beside the output's path, and inherits from the same parent.
 *   <li>Rename the template to the folder that is wanted.
 * </ol>
 */
final class OutputAccess {

  private final FileSystem fs;
  private final Path out;
  private final WorkFolder work;
  private final String templateName;
  private boolean inheritsNothing;

  OutputAccess(RenameCommitter destination, WorkFolder work) {
    this.fs = destination.fs();
    this.out = destination.path();
    this.work = work;
    this.templateName = "_tagjoin-" + Fingerprint.ofText(out.getName());
  }

  /** Returns a text that changes whenever new files would get other permissions. */
  String fingerprint() throws IOException {
    boolean exists = fs.exists(out);
    FileStatus model = fs.getFileStatus(exists ? out : out.getParent());
    Object acls =
        Storage.isLocal(out) ? aclTool("getfacl", "--omit-header", model.getPath()) : aclsOf(model);
    return List.of(exists, model.getGroup(), Storage.mode(fs, model.getPath()), acls).toString();
  }

  /** Creates {@code folder}, which must lie in the work folder, with the output's permissions. */
  void makeFolder(Path folder) throws IOException {
    FileStatus model = Storage.status(fs, out).orElse(null);
    Path template = Storage.child(work.own(), templateName);
    if (model == null) {
      // Inherit from the output's parent, whose permissions may have changed since the work folder
      // was created.
      makeIn(out.getParent(), template);
      work.move(template, folder);
      return;
    }
    if (Storage.isLocal(out)) {
      makeOnDisk(template, model);
    } else {
      makeOnHdfs(template, model);
    }
    Storage.setMode(fs, template, Storage.mode(fs, out) | Storage.OWNER_FOLDER.toShort());
    work.move(template, folder);
  }

  /** Removes what a run that died in {@link #makeIn} left. */
  void recover() throws IOException {
    for (Path parent :
        Storage.isLocal(out) ? List.of(out.getParent()) : List.of(out.getParent(), out)) {
      Path left = Storage.child(parent, templateName);
      if (fs.exists(left)) {
        work.checkHeld();
        Storage.deleteIfEmpty(fs, left);
      }
    }
  }

  /**
   * Creates a folder in {@code parent}, so that it inherits from there, and renames it to {@code
   * template}. If the parent is the output and has just been moved away, it is not created again.
   */
  private void makeIn(Path parent, Path template) throws IOException {
    Path made = Storage.child(parent, templateName);
    work.checkHeld();
    if (parent.equals(out)) {
      FileContext.getFileContext(fs.getUri(), fs.getConf())
          .mkdir(made, FsPermission.getDirDefault(), false);
    } else {
      fs.mkdirs(made);
    }
    work.move(made, template);
  }

  private void makeOnDisk(Path template, FileStatus model) throws IOException {
    if (!inheritsNothing) {
      // Copying adds the output's ACLs, but would keep an inherited one that someone has removed
      // from the output. So the template must inherit none.
      aclTool("setfacl", "--remove-default", work.own());
      inheritsNothing = true;
    }
    // This copies the folder without its content, and is Java's only way to copy its ACLs.
    Files.copy(Storage.asLocal(out), Storage.asLocal(template), StandardCopyOption.COPY_ATTRIBUTES);
    try {
      if (!fs.getFileStatus(template).getGroup().equals(model.getGroup())) {
        Files.setAttribute(
            Storage.asLocal(template),
            "unix:gid",
            Files.getAttribute(Storage.asLocal(out), "unix:gid"));
      }
    } catch (FileSystemException notAMember) {
      fs.delete(template, false);
      throw TagjoinException.wrongJob(
              "%s has the group %s, which you are not in, so tagjoin cannot give the new output"
                  + " that group. The old output was left as it is. Join the group, or give the"
                  + " parent folder that group and chmod g+s.",
              Storage.show(out), model.getGroup())
          .because(notAMember);
    }
  }

  /**
   * Runs getfacl or setfacl, since Java can neither read nor remove the ACLs of a local folder. If
   * these tools are not installed, no one changes ACLs on this machine either.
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

  private void makeOnHdfs(Path template, FileStatus model) throws IOException {
    fs.mkdirs(template);
    try {
      if (!fs.getFileStatus(template).getGroup().equals(model.getGroup())) {
        fs.setOwner(template, null, model.getGroup());
      }
    } catch (AccessControlException notAMember) {
      // HDFS still hands the group down to a folder that is made inside.
      fs.delete(template, false);
      makeIn(out, template);
    }
    if (fs.getFileStatus(template).hasAcl()) {
      fs.removeAcl(template);
    }
    if (model.hasAcl()) {
      fs.setPermission(template, model.getPermission());
      fs.modifyAclEntries(template, aclsOf(model));
    }
  }

  private List<AclEntry> aclsOf(FileStatus model) throws IOException {
    return model.hasAcl() ? fs.getAclStatus(model.getPath()).getEntries() : List.of();
  }
}
