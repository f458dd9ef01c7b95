package tagjoin.catalog;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.SingleValueParser;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.PartitionUtil;
import org.jspecify.annotations.Nullable;
import tagjoin.common.json.Fingerprint;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.codec.Damage;
import tagjoin.spec.IcebergTable;
import tagjoin.spec.TableSpec;

/**
 * The files of an Iceberg table, or of one partition, at one moment.
 *
 * @param id null if nothing was ever committed
 * @param metadata the location of the file that describes the table
 */
public record TableSnapshot(
    IcebergTable table,
    @Nullable Long id,
    Columns columns,
    String metadata,
    List<SnapshotFile> files) {

  /**
   * The table's columns, in Iceberg's JSON.
   *
   * @param nameMapping gives ids to the columns of files that have none; null if the table has no
   *     such mapping
   */
  public record Columns(String schema, @Nullable String nameMapping) {
    public Schema parsed() {
      return SchemaParser.fromJson(schema);
    }
  }

  /** Lists a job's input. Throws if the catalog lacks it, or if it cannot be read rightly. */
  public static TableSnapshot of(TableSpec spec, IcebergCatalog catalog) throws IOException {
    IcebergTable wanted = requireNonNull(spec.iceberg());
    Table table =
        catalog
            .loadToRead(wanted.name())
            .orElseThrow(() -> catalog.noTable(wanted.name(), spec.place()));
    List<SnapshotFile> files = new ArrayList<>();
    for (FileScanTask task : scan(table, wanted)) {
      refuseUnreadable(task, table.schema(), spec);
      files.add(describe(task, table.schema()));
    }
    files.sort(Comparator.comparing(SnapshotFile::location));
    Snapshot current = table.currentSnapshot();
    return new TableSnapshot(
        wanted,
        current == null ? null : current.snapshotId(),
        new Columns(
            SchemaParser.toJson(table.schema()),
            table.properties().get(TableProperties.DEFAULT_NAME_MAPPING)),
        Objects.requireNonNullElse(TableUtil.metadataFileLocation(table), table.location()),
        files);
  }

  /** The data files that may hold rows of the partition, each with its deletes. */
  public static List<FileScanTask> scan(Table table, IcebergTable wanted) throws IOException {
    if (table.properties().containsKey(TableProperties.ENCRYPTION_TABLE_KEY)) {
      throw TagjoinException.wrongJob(
          "%s is an encrypted Iceberg table, which tagjoin can neither read nor write. Use a table"
              + " without encryption.",
          wanted.name());
    }
    try (CloseableIterable<FileScanTask> tasks =
        table.newScan().filter(PartitionValues.filterOf(wanted, table.schema())).planFiles()) {
      List<FileScanTask> all = new ArrayList<>();
      tasks.forEach(all::add);
      return all;
    } catch (RuntimeException e) {
      throw Damage.of("A manifest of " + wanted.name(), "Iceberg", e);
    }
  }

  private static void refuseUnreadable(FileScanTask task, Schema schema, TableSpec spec) {
    String table = requireNonNull(spec.iceberg()).name();
    if (task.file().keyMetadata() != null) {
      throw TagjoinException.wrongJob(
          "%s: %s of %s is encrypted, which cannot be read here. Use a table without encryption.",
          spec.place(), task.file().location(), table);
    }
    if (task.residual().op() != Expression.Operation.TRUE) {
      throw TagjoinException.wrongJob(
          "%s: %s of %s is not partitioned by the columns of 'partition', so it may hold other rows"
              + " too. Use 'where' in its place.",
          spec.place(), task.file().location(), table);
    }
    for (DeleteFile deletes : task.deletes()) {
      if (deletes.content() == FileContent.EQUALITY_DELETES
          && deletes.equalityFieldIds().stream()
              .anyMatch(id -> schema.asStruct().field(id) == null)) {
        throw TagjoinException.wrongJob(
            "%s: %s has equality deletes by a column that it has dropped, or by a field of a"
                + " struct, which cannot be applied here. Compact the table, as Spark's"
                + " rewrite_data_files does.",
            spec.place(), table);
      }
    }
  }

  private static SnapshotFile describe(FileScanTask task, Schema schema) {
    Map<Integer, String> constants = new TreeMap<>();
    PartitionUtil.constantsMap(task)
        .forEach(
            (id, value) -> {
              Type type = schema.findType(id);
              if (type != null) {
                constants.put(id, SingleValueParser.toJson(type, value));
              }
            });
    DataFile file = task.file();
    return new SnapshotFile(
        file.location(),
        file.format().name(),
        file.fileSizeInBytes(),
        file.recordCount(),
        constants,
        task.deletes().stream().map(TableSnapshot::describe).toList());
  }

  private static SnapshotFile.Deletes describe(DeleteFile file) {
    return new SnapshotFile.Deletes(
        file.location(),
        file.format().name(),
        file.fileSizeInBytes(),
        file.recordCount(),
        file.content() == FileContent.EQUALITY_DELETES
            ? List.copyOf(file.equalityFieldIds())
            : List.of(),
        file.contentOffset(),
        file.contentSizeInBytes());
  }

  /**
   * A text that changes with the rows or the columns. For a partition it goes by the files, so that
   * a commit to another one changes nothing.
   */
  public String stamp() {
    if (!table.partition().isEmpty()) {
      return "files " + Fingerprint.of(files, columns);
    }

    return (id == null ? "no snapshot" : "snapshot " + id) + ", columns " + Fingerprint.of(columns);
  }
}
