package tagjoin.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.fs.permission.FsPermission;
import tagjoin.common.message.TagjoinException;

/**
 * File operations that behave the same on the local disk and on HDFS, whatever characters a name
 * contains.
 */
public final class Storage {
  public static final FsPermission OWNER_FOLDER = FsPermission.createImmutable((short) 0700);
  public static final FsPermission OWNER_FILE = FsPermission.createImmutable((short) 0600);

  /** The number of symbolic links that Linux follows in one path. */
  private static final int MOST_LINKS = 40;

  private static final int MODE_BITS = 07777;
  private static final int BUFFER_BYTES = 4096;

  private Storage() {}

  /** The file system of {@code path}. The local one neither reads nor writes .crc files. */
  public static FileSystem of(Path path, Configuration conf) throws IOException {
    FileSystem fs;
    if ("s3".equals(path.toUri().getScheme())) {
      // Iceberg's catalogs write s3://, for which Hadoop names no connector.
      conf.setIfUnset("fs.s3.impl", "org.apache.hadoop.fs.s3a.S3AFileSystem");
    }
    try {
      fs = path.getFileSystem(conf);
    } catch (UnsupportedFileSystemException | RuntimeException e) {
      if (!(e instanceof UnsupportedFileSystemException
          || e.getCause() instanceof ClassNotFoundException)) {
        throw e;
      }
      throw TagjoinException.wrongJob(
          "%s: There is no connector for '%s'. Check the spelling, or name its jars in"
              + " HADOOP_CLASSPATH.",
          path, path.toUri().getScheme());
    }
    if (fs instanceof LocalDisk disk) {
      return disk.getRaw();
    }
    return fs instanceof LocalFileSystem ? RawLocalDisk.with(conf) : fs;
  }

  /** The path with the scheme and the host of its file system. */
  public static Path qualified(Path path, Configuration conf) throws IOException {
    return of(path, conf).makeQualified(path);
  }

  /** Appends a name to a path. Hadoop's constructor would parse a name with a colon as a URI. */
  public static Path child(Path folder, String name) {
    return new Path(folder, new Path(null, null, name));
  }

  public static Path local(java.nio.file.Path path) {
    return new Path("file", null, path.toAbsolutePath().normalize().toString());
  }

  public static boolean isLocal(Path path) {
    return "file".equals(path.toUri().getScheme());
  }

  public static java.nio.file.Path asLocal(Path path) {
    return java.nio.file.Path.of(path.toUri().getPath());
  }

  /**
   * Formats a path for a message. A local path under the current folder is shown relative to it.
   */
  public static String show(Path path) {
    if (!isLocal(path)) {
      return path.toString();
    }
    java.nio.file.Path here = java.nio.file.Path.of("").toAbsolutePath();
    java.nio.file.Path file = asLocal(path);
    return (file.startsWith(here) && !file.equals(here) ? here.relativize(file) : file).toString();
  }

  /** The path with every symbolic link in its existing part followed. */
  public static Path real(Path path) throws IOException {
    if (!isLocal(path) || path.isRoot()) {
      return path;
    }
    try {
      return local(asLocal(path).toRealPath());
    } catch (FileSystemException e) {
      // A pipe such as /dev/stdin exists, but its link leads to no name.
      if (!(e instanceof NoSuchFileException) && Files.exists(asLocal(path))) {
        throw e;
      }
      return child(real(path.getParent()), path.getName());
    }
  }

  public static boolean isWithin(Path path, Path folder) {
    for (Path above = path; above != null; above = above.getParent()) {
      if (above.equals(folder)) {
        return true;
      }
    }
    return false;
  }

  public static Optional<FileStatus> status(FileSystem fs, Path path) throws IOException {
    try {
      return Optional.of(fs.getFileStatus(path));
    } catch (FileNotFoundException missing) {
      return Optional.empty();
    }
  }

  /** Lists a folder, sorted by name. Returns nothing if it does not exist. */
  public static List<FileStatus> list(FileSystem fs, Path folder) throws IOException {
    try {
      return listExisting(fs, folder);
    } catch (FileNotFoundException missing) {
      return List.of();
    }
  }

  /** Lists a folder, sorted by name. Throws if it does not exist. */
  public static List<FileStatus> listExisting(FileSystem fs, Path folder) throws IOException {
    return Arrays.stream(fs.listStatus(folder))
        .sorted(Comparator.comparing(entry -> entry.getPath().getName()))
        .toList();
  }

  /**
   * Returns a time that changes whenever the file is written. On a local disk it is the ctime,
   * which a user cannot set back.
   */
  public static String changeTime(FileStatus file) throws IOException {
    return isLocal(file.getPath())
        ? Files.getAttribute(asLocal(file.getPath()), "unix:ctime").toString()
        : Long.toString(file.getModificationTime());
  }

  public static String readText(FileSystem fs, Path file) throws IOException {
    try (InputStream in = fs.open(file)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /** A new file that only its owner can read, in a folder that exists. */
  public static OutputStream createPrivate(FileSystem fs, Path file) throws IOException {
    return fs.createNonRecursive(
        file,
        OWNER_FILE,
        false,
        BUFFER_BYTES,
        fs.getDefaultReplication(file),
        fs.getDefaultBlockSize(file),
        null);
  }

  public static void writeText(FileSystem fs, Path file, String text) throws IOException {
    try (OutputStream out = fs.create(file, true)) {
      out.write(text.getBytes(UTF_8));
    }
  }

  /**
   * Renames atomically, and fails if the target exists. Hadoop's plain rename would move the source
   * into an existing folder.
   */
  public static void move(FileSystem fs, Path from, Path to) throws IOException {
    if (isLocal(to) && Files.exists(asLocal(to), LinkOption.NOFOLLOW_LINKS)) {
      throw new FileAlreadyExistsException(show(to) + " already exists");
    }
    rename(fs, from, to, Options.Rename.NONE);
  }

  /** Renames atomically. A file may replace a file, and a folder may replace an empty folder. */
  public static void replace(FileSystem fs, Path from, Path to) throws IOException {
    rename(fs, from, to, Options.Rename.OVERWRITE);
  }

  private static void rename(FileSystem fs, Path from, Path to, Options.Rename option)
      throws IOException {
    try {
      if (isLocal(to)) {
        fs.rename(from, to);
      } else {
        FileContext.getFileContext(fs.getUri(), fs.getConf()).rename(from, to, option);
      }
    } catch (IOException e) {
      // Over a network, a rename can succeed and its answer be lost.
      if (e instanceof FileNotFoundException
          || e instanceof NoSuchFileException
          || fs.exists(from)
          || !fs.exists(to)) {
        throw e;
      }
    }
  }

  /**
   * Lists all files under {@code folder} by their relative paths. A link to a folder counts as a
   * file.
   */
  public static Map<String, FileStatus> filesUnder(FileSystem fs, Path folder) throws IOException {
    Map<String, FileStatus> files = new TreeMap<>();
    for (FileStatus entry : list(fs, folder)) {
      String name = entry.getPath().getName();
      if (entry.isDirectory() && !isLink(entry.getPath())) {
        filesUnder(fs, entry.getPath()).forEach((path, file) -> files.put(name + "/" + path, file));
      } else {
        files.put(name, entry);
      }
    }
    return files;
  }

  /**
   * Returns the Unix mode, including the setgid bit by which local files inherit a group. Hadoop's
   * {@code FsPermission} cannot represent that bit.
   */
  public static int mode(FileSystem fs, Path path) throws IOException {
    return isLocal(path)
        ? (Integer) Files.getAttribute(asLocal(path), "unix:mode") & MODE_BITS
        : fs.getFileStatus(path).getPermission().toShort();
  }

  /** Sets the mode unless it is already right, since setting it can clear the setgid bit. */
  public static void setMode(FileSystem fs, Path path, int mode) throws IOException {
    if (mode == mode(fs, path)) {
      return;
    }
    if (isLocal(path)) {
      Files.setAttribute(asLocal(path), "unix:mode", mode);
    } else {
      fs.setPermission(path, new FsPermission((short) mode));
    }
  }

  public static boolean isLink(Path path) {
    return isLocal(path) && Files.isSymbolicLink(asLocal(path));
  }

  /** Whether following a link, and the links that it leads to, never ends. */
  public static boolean isLinkLoop(Path path) throws IOException {
    java.nio.file.Path link = asLocal(path);
    for (int followed = 0; followed < MOST_LINKS; followed++) {
      if (!Files.isSymbolicLink(link)) {
        return false;
      }
      link = link.resolveSibling(Files.readSymbolicLink(link));
    }
    return true;
  }

  /** Deletes a folder only if it is empty at that instant, and says whether it is gone. */
  public static boolean deleteIfEmpty(FileSystem fs, Path folder) throws IOException {
    try {
      fs.delete(folder, false);
      return true;
    } catch (IOException e) {
      if (list(fs, folder).isEmpty()) {
        throw e;
      }
      return false;
    }
  }

  /** Whether two qualified paths name the same file system in the same way. */
  public static boolean isOnFileSystemOf(Path one, Path other) {
    return Objects.equals(one.toUri().getScheme(), other.toUri().getScheme())
        && Objects.equals(one.toUri().getAuthority(), other.toUri().getAuthority());
  }
}
