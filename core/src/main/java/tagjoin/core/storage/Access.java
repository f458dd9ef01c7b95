package tagjoin.core.storage;

import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Gives a new folder the access rights of an existing one. */
public final class Access {
  private static final int MODE_BITS = 07777;

  private Access() {}

  /** The group, the mode and, on HDFS, the access control list. */
  public static void copy(FileSystem fs, Path from, Path to) throws IOException {
    FileStatus model = fs.getFileStatus(from);
    if (!model.getGroup().equals(fs.getFileStatus(to).getGroup())) {
      fs.setOwner(to, null, model.getGroup());
    }
    if (model.hasAcl()) {
      fs.modifyAclEntries(to, fs.getAclStatus(from).getEntries());
    }
    copyMode(fs, from, to);
  }

  /** The mode alone. Hadoop's own has no place for the bit by which files inherit a group. */
  public static void copyMode(FileSystem fs, Path from, Path to) throws IOException {

    if (Storage.isLocal(to)) {
      int mode = (Integer) Files.getAttribute(Storage.asLocal(from), "unix:mode") & MODE_BITS;
      if (mode != ((Integer) Files.getAttribute(Storage.asLocal(to), "unix:mode") & MODE_BITS)) {
        Files.setAttribute(Storage.asLocal(to), "unix:mode", mode);
      }
    } else if (!fs.getFileStatus(to)
        .getPermission()
        .equals(fs.getFileStatus(from).getPermission())) {
      fs.setPermission(to, fs.getFileStatus(from).getPermission());
    }
  }
}
