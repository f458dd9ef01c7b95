package tagjoin.ingest.iceberg;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.apache.commons.io.function.IOSupplier;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;
import tagjoin.catalog.HadoopFiles;
import tagjoin.catalog.IcebergTypes;
import tagjoin.catalog.SnapshotFile;
import tagjoin.catalog.TableSnapshot;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.column.ColumnBatch;
import tagjoin.data.row.Row;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.FlatField;
import tagjoin.formats.codec.Damage;
import tagjoin.formats.parquet.read.ParquetBatches;
import tagjoin.formats.parquet.read.ParquetBatches.ColumnRead;
import tagjoin.formats.parquet.read.ParquetBatches.Rows;
import tagjoin.formats.parquet.read.ParquetFile;
import tagjoin.ingest.columnar.BatchRecords;
import tagjoin.ingest.scan.FileSchema;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.RangeRead;
import tagjoin.ingest.scan.RecordRouter;
import tagjoin.ingest.scan.RecordsHash;
import tagjoin.ingest.scan.TableFormat;
import tagjoin.ingest.scan.TableScan;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;

/**
 * Reads an Iceberg table's data file. A row's line is its number in the file, and a deleted row is
 * no record.
 *
 * <p>Our own Parquet reader is the fast way, and takes a file that has the used columns as the
 * table has them now. Iceberg's reader takes any other: ORC, Avro, and Parquet that lacks field ids
 * or needs a value filled in or converted.
 */
public final class IcebergFormat implements TableFormat {
  private static final String NAME = "Iceberg";

  @Override
  public FileSchema sniff(SourceFile file, Context context) {
    throw new UnsupportedOperationException("Only its snapshot describes " + file.name());
  }

  @Override
  public RangeRead read(FileSplit split, RecordRouter router, Opener opener) throws IOException {
    SnapshotFile file = split.source().input().inSnapshot();
    if (file == null) {
      return RangeRead.EMPTY;
    }
    TableSnapshot.Columns columns = router.shape().layout(TableSnapshot.Columns.class);
    LibraryReader library = new LibraryReader(file, columns, new HadoopFiles(opener.conf()));
    List<FlatField<NestedField>> all = IcebergTypes.fieldsOf(library.schema());
    List<Optional<FlatField<NestedField>>> used =
        router.shape().fields().stream()
            .map(
                field ->
                    field.position() == TableScan.Field.ABSENT
                            || field.type().kind() == ColumnType.Kind.NESTED
                        ? Optional.<FlatField<NestedField>>empty()
                        : Optional.of(all.get(field.position())))
            .toList();
    if (split.isFirst() && router.hasUnusedColumns()) {
      // A data file never changes, so its name stands for the columns that are not read.
      long name = Row.of(List.of(file.location())).hash();
      router.content().add(name);
      router.noteUnread(new RecordsHash.Unread(Map.of((long) NAME.hashCode(), name), List.of()));
    }
    if (file.isParquet()) {
      ParquetFile parquet = opener.parquet(split.source());
      checkCount(file, parquet.rows());
      if (!parquet.hasFieldIds() && columns.nameMapping() == null) {
        throw TagjoinException.unfitData(
            "%s has no field ids, and its table has no schema.name-mapping.default, so its columns"
                + " are not known. Set that property, or compact the table.",
            file.location());
      }
      Optional<List<ColumnRead>> reads = readsOf(parquet, file, used, router);
      if (reads.isPresent()) {
        return readBatches(parquet, reads.get(), library.deletedRows(), split, router);
      }
    }
    if (!split.isFirst()) {
      return RangeRead.EMPTY;
    }
    LibraryRecords records = new LibraryRecords(used, library.deletedRows(), split, router);
    checkCount(file, library.read(records.projection(library.schema()), records::accept));
    return new RangeRead(0, file.rows(), file.rows(), records.count(), true, null);
  }

  private static void checkCount(SnapshotFile file, long rows) {
    if (rows != file.rows()) {
      throw TagjoinException.unfitData(
              "%s has %s, and its table's manifest counts %,d. Restore the file, or roll the table"
                  + " back.",
              file.location(), Phrases.count(rows, "row"), file.rows())
          .coded(ErrorCode.DAMAGED_INPUT);
    }
  }

  /** Where the file has each used column. Empty unless reading those gives the table's values. */
  private static Optional<List<ColumnRead>> readsOf(
      ParquetFile parquet,
      SnapshotFile file,
      List<Optional<FlatField<NestedField>>> used,
      RecordRouter router) {
    List<ColumnRead> reads = new ArrayList<>();
    for (Optional<FlatField<NestedField>> column : used) {
      ColumnType wanted = router.shape().fields().get(reads.size()).type();
      int position = column.map(flat -> parquet.columnWithId(flat.field().fieldId())).orElse(-1);
      boolean isNull =
          column.stream()
              .flatMap(flat -> flat.path().stream())
              .allMatch(
                  field ->
                      field.initialDefault() == null
                          && !file.constants().containsKey(field.fieldId()));
      ColumnType stored = position < 0 ? wanted : parquet.columns().get(position).type();
      boolean bytesAsText = stored.kind() == ColumnType.Kind.BINARY && wanted.isText();
      if (!parquet.hasFieldIds()
          || (position < 0 && !isNull)
          || !(bytesAsText || hasTheCellsOf(stored, wanted))) {
        return Optional.empty();
      }
      reads.add(
          new ColumnRead(
              position, bytesAsText ? wanted : stored, router.takesBinary(reads.size())));
    }
    return Optional.of(reads);
  }

  /** An integer or a decimal is the same cell after its column was widened. */
  private static boolean hasTheCellsOf(ColumnType stored, ColumnType wanted) {
    return stored.equals(wanted)
        || (stored.kind() == wanted.kind()
            && stored.scale() == wanted.scale()
            && stored.precision() < wanted.precision());
  }

  private static RangeRead readBatches(
      ParquetFile parquet,
      List<ColumnRead> reads,
      LongPredicate deleted,
      FileSplit split,
      RecordRouter router)
      throws IOException {
    long from = parquet.groupStartNear(split.start());
    long to = split.isLast() ? parquet.rows() : parquet.groupStartNear(split.end());
    BatchRecords records = new BatchRecords(router);
    ParquetBatches batches =
        decoding(
            split,
            () -> new ParquetBatches(parquet, reads, new Rows(from, to, split.origin(0)), false));
    long positionOfOrigin = from - split.origin(0);
    long lines = 0;
    long live = 0;
    for (ColumnBatch batch = decoding(split, batches::next);
        batch != null;
        batch = decoding(split, batches::next)) {
      live += records.acceptAllBut(batch, origin -> deleted.test(origin + positionOfOrigin));
      lines += batch.rows();
    }
    return lines == 0
        ? RangeRead.EMPTY
        : new RangeRead(from, from + lines, lines, live, split.isLast(), null);
  }

  private static <T extends @Nullable Object> T decoding(FileSplit split, IOSupplier<T> step) {
    return Damage.decoding(split.source().name(), "Parquet", step);
  }
}
