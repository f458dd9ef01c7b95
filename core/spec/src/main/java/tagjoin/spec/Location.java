package tagjoin.spec;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.common.json.NotFingerprinted;
import tagjoin.storage.Storage;

/**
 * A path as the user wrote it, and the folder that it is relative to. The two stay apart because
 * only what the user wrote can be a glob. Fingerprints leave it out, and cover the files that it
 * matches instead.
 */
@NotFingerprinted
public record Location(Path base, String written) {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{\\\\]");
  private static final Pattern URI_START =
      Pattern.compile("([A-Za-z][A-Za-z0-9+.-]+):(?://([^/]*))?(?=/|$)");

  /** A path as a command line gives it: a Hadoop URI, or one from the current folder. */
  public static Location fromCurrentFolder(String written) {
    return new Location(Storage.local(java.nio.file.Path.of("")), written);
  }

  /** Where {@link #names} start from. As in Hadoop's tools, "/" is the default file system's. */
  public Path root(Configuration conf) {
    Matcher uri = URI_START.matcher(written);
    if (uri.lookingAt()) {
      String authority = uri.group(2);
      return new Path(
          uri.group(1), authority == null || authority.isEmpty() ? null : authority, "/");
    }
    return written.startsWith("/") ? new Path(new Path(FileSystem.getDefaultUri(conf)), "/") : base;
  }

  /** What was written before the first of the {@link #names}. */
  public String prefix() {
    Matcher uri = URI_START.matcher(written);
    return uri.lookingAt() ? uri.group() + "/" : written.startsWith("/") ? "/" : "";
  }

  /** The path's folder and file names, in order. */
  public List<String> names() {
    String path = written.substring(Math.min(written.length(), prefix().length()));
    return Arrays.stream(path.split("/", -1))
        .filter(name -> !name.isEmpty() && !name.equals("."))
        .toList();
  }

  /** The path up to a zip archive that it leads into, as drop.zip/a.csv and drop.zip!a.csv do. */
  public Location outsideArchive() {
    return new Location(base, written.replaceFirst("(?i)(\\.zip)[/!].+", "$1"));
  }

  /** The folder above the first of its names that passes the test. */
  public Location above(Predicate<String> test) {
    return new Location(
        base, prefix() + String.join("/", names().stream().takeWhile(test.negate()).toList()));
  }

  /** Whether it stands for the standard input. */
  public boolean isStandardInput() {
    return written.equals("-");
  }

  /** Whether any of its names may be a wildcard. */
  public boolean isGlob() {
    return names().stream().anyMatch(Location::isGlob);
  }

  public static boolean isGlob(String name) {
    return WILDCARD.matcher(name).find();
  }

  /** The NAME of a folder called NAME=VALUE, which engines take for a column. */
  public static Optional<String> partitionOf(String folder) {
    return folder.indexOf('=') > 0
        ? Optional.of(folder.substring(0, folder.indexOf('=')))
        : Optional.empty();
  }

  /**
   * The folder above those called NAME=VALUE at the end of a path; without any, the path itself.
   */
  public static Path tableOf(Path out) {
    return partitionOf(out.getName()).isPresent() ? tableOf(out.getParent()) : out;
  }

  public List<String> partitions() {
    return names().stream().flatMap(name -> partitionOf(name).stream()).toList();
  }

  /** The path, with no character in it taken as a wildcard. */
  public Path resolve(Configuration conf) throws IOException {
    Path path = root(conf);
    for (String name : names()) {
      path = Storage.child(path, name);
    }
    return Storage.qualified(path, conf);
  }
}
