package tagjoin.ingest.listing;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import tagjoin.common.message.TagjoinException;
import tagjoin.spec.TableSpec;
import tagjoin.storage.Storage;

/**
 * Refuses to read a Delta, Hudi, Iceberg or transactional Hive table, or a Spark stream's output,
 * as plain files. Its folders also hold deleted, superseded and uncommitted rows, and only its log
 * tells them from the live ones.
 */
final class TransactionalTables {
  private static final Map<String, String> LOGS =
      new TreeMap<>(
          Map.of(
              "_delta_log", "a Delta table",
              ".hoodie", "a Hudi table",
              "_spark_metadata", "the output of a Spark stream"));

  /**
   * Matches Hive's base and delta folders. A write id has seven digits, so a date does not match.
   */
  private static final Pattern HIVE_DELTA =
      Pattern.compile("(?:base|(?:delete_)?delta_\\d{7})_\\d{7}(?:_v?\\d+)*");

  private static final Pattern ICEBERG_METADATA =
      Pattern.compile("(?:v\\d+|\\d+-[\\p{XDigit}-]{36})(?:\\.gz)?\\.metadata\\.json(?:\\.gz)?");
  private static final String METADATA = "metadata";

  private final TableSpec table;
  private final FileSystem fs;
  private final Set<Path> plain = new HashSet<>();

  TransactionalTables(TableSpec table, FileSystem fs) {
    this.table = table;
    this.fs = fs;
  }

  /** Throws if {@code folder} is such a table or lies in one, as a partition does. */
  void refuse(Path folder) throws IOException {
    refuseIceberg(folder);
    for (Path at = folder; at != null && plain.add(at); at = at.getParent()) {
      for (Map.Entry<String, String> log : LOGS.entrySet()) {
        if (isFolder(Storage.child(at, log.getKey()))) {
          throw refusal(at, log.getValue(), log.getKey());
        }
      }
      if (HIVE_DELTA.matcher(at.getName()).matches()) {
        throw refusal(at.getParent(), "a transactional Hive table", at.getName());
      }
      if (at.getName().equals("data")) {
        refuseIceberg(at.getParent());
      }
    }
  }

  /**
   * Recognises Iceberg by the files in {@code metadata}, since any folder may have a subfolder of
   * that name.
   */
  private void refuseIceberg(Path folder) throws IOException {
    Path metadata = Storage.child(folder, METADATA);
    if (isFolder(metadata)
        && Storage.list(fs, metadata).stream()
            .anyMatch(file -> ICEBERG_METADATA.matcher(file.getPath().getName()).matches())) {
      throw TagjoinException.wrongJob(
          "%s: Table '%s' would read from %s, which is an Iceberg table (it has"
              + " %s/*.metadata.json). Its files also hold deleted and uncommitted rows. In place"
              + " of 'path', give the table iceberg: %s.%s, and give the job its 'catalog'.",
          table.place(),
          table.name(),
          Storage.show(folder),
          METADATA,
          folder.isRoot() ? "" : Strings.CS.removeEnd(folder.getParent().getName(), ".db"),
          folder.getName());
    }
  }

  private boolean isFolder(Path path) throws IOException {
    try {
      return Storage.status(fs, path).filter(FileStatus::isDirectory).isPresent();
    } catch (AccessDeniedException | AccessControlException aboveWhatThisUserMaySee) {
      return false;
    }
  }

  private TagjoinException refusal(Path root, String kind, String evidence) {
    return TagjoinException.wrongJob(
        "%s: Table '%s' would read from %s, which is %s (it has %s). Its files also hold deleted"
            + " and uncommitted rows, and tagjoin does not read the log that tells them apart."
            + " Export the table to a plain folder of Parquet or CSV, and give that.",
        table.place(), table.name(), Storage.show(root), kind, evidence);
  }
}
