package tagjoin.ingest.iceberg;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.types.Types.NestedField;
import tagjoin.catalog.IcebergTypes;
import tagjoin.catalog.SnapshotFile;
import tagjoin.catalog.TableSnapshot;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.FlatField;
import tagjoin.ingest.scan.FileSchema;
import tagjoin.ingest.scan.RecordRange;
import tagjoin.ingest.source.SourceFile;

/**
 * Gives each data file of a snapshot the table's own columns, whatever they were when it was
 * written.
 */
public final class SnapshotSchemas {
  /** About the heap that the library takes for one row of an equality delete file. */
  private static final int BYTES_PER_EQUALITY_DELETE = 256;

  private final TableSnapshot snapshot;
  private final long memory;
  private final List<FileSchema.FileColumn> columns;
  private final Set<FileSchema.Trait> traits = EnumSet.of(FileSchema.Trait.EMPTY_STRINGS);

  /** {@code memory} is the most that a task has. */
  public SnapshotSchemas(TableSnapshot snapshot, long memory) {
    List<FlatField<NestedField>> fields = IcebergTypes.fieldsOf(snapshot.columns().parsed());
    this.snapshot = snapshot;
    this.memory = memory;
    this.columns =
        fields.stream()
            .map(
                flat -> FileSchema.FileColumn.of(flat.name(), IcebergTypes.of(flat.field().type())))
            .toList();
    if (fields.stream().anyMatch(FlatField::isInAStruct)) {
      traits.add(FileSchema.Trait.STRUCTS);
    }
  }

  public FileSchema of(SourceFile source) {
    SnapshotFile file = source.input().inSnapshot();
    long equalityDeletes = file == null ? 0 : file.equalityDeletes();
    if (equalityDeletes > memory / BYTES_PER_EQUALITY_DELETE) {
      throw TagjoinException.wrongJob(
          "%s has %,d equality deletes for %s, and a task has room for %,d. Nothing was run."
              + " Compact the table, as Spark's rewrite_data_files does, or raise the heap.",
          snapshot.table().name(),
          equalityDeletes,
          source.name(),
          memory / BYTES_PER_EQUALITY_DELETE);
    }
    // Each split would read the whole file again to apply equality deletes.
    boolean splittable = file != null && file.isParquet() && equalityDeletes == 0;
    return new FileSchema(
        columns,
        traits,
        snapshot.columns(),
        new RecordRange(0, file == null ? 0 : file.rows(), 1, splittable),
        "Iceberg table "
            + snapshot.table()
            + (snapshot.id() == null ? ", with no snapshot" : ", snapshot " + snapshot.id()),
        source.bytes() * FileSchema.PACKED_RATIO,
        List.of());
  }
}
