package tagjoin.ingest.parquet;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.column.BatchRows;
import tagjoin.data.column.ColumnBatch;
import tagjoin.data.row.Block;
import tagjoin.data.row.RowSink;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.value.ValueCodec;
import tagjoin.formats.codec.Damage;
import tagjoin.formats.parquet.read.ParquetBatches;
import tagjoin.formats.parquet.read.ParquetBatches.ColumnRead;
import tagjoin.formats.parquet.read.ParquetBatches.Rows;
import tagjoin.formats.parquet.read.ParquetFile;
import tagjoin.ingest.columnar.UnreadableColumn;
import tagjoin.ingest.scan.FileSchema;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.HeaderNames;
import tagjoin.ingest.scan.RangeRead;
import tagjoin.ingest.scan.RecordRange;
import tagjoin.ingest.scan.RecordRouter;
import tagjoin.ingest.scan.TableFormat;
import tagjoin.ingest.scan.TableScan;
import tagjoin.ingest.source.MagicBytes;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;
import tagjoin.spec.TableSettings;

/** Reads Parquet. Splits are ranges of rows, and a row's line is its number in the file. */
public final class ParquetFormat implements TableFormat {
  private static final String NAME = "Parquet";

  /** Up to this size, the unused columns are read too, which tells files apart exactly. */
  private static final long SMALL_FILE_BYTES = 2 << 20;

  @Override
  public boolean recognizes(SourceFile file, TableSettings table, Opener opener)
      throws IOException {
    return MagicBytes.isParquet(opener.start(file)) || file.hasExtension("parquet", "parq", "pq");
  }

  @Override
  public FileSchema sniff(SourceFile file, Context context) throws IOException {
    TableSettings table = context.settings();
    if (!table.columns().isEmpty() || !table.footerLines().isEmpty()) {
      throw TagjoinException.wrongJob(
          "%s: %s is Parquet, which stores its own column names and row count. Remove '%s'.",
          context.place(), file.name(), table.columns().isEmpty() ? "footer" : "columns");
    }
    if (file.bytes() == 0) {
      throw TagjoinException.unfitData("%s is empty. Fetch it again, or remove it.", file.name());
    }
    ParquetFile parquet = context.opener().parquet(file);
    Optional<String> codec = parquet.unknownCodec();
    if (codec.isPresent()) {
      throw TagjoinException.unfitData(
          "%s is compressed with %s, which cannot be read here. Write it with snappy, gzip or"
              + " zstd.",
          file.name(), codec.get());
    }
    List<String> names = HeaderNames.of(file.line(0), Column.names(parquet.columns()));
    List<ParquetFile.Content> contents = parquet.contents();
    return new FileSchema(
        IntStream.range(0, names.size())
            .mapToObj(
                i ->
                    new FileSchema.FileColumn(
                        names.get(i),
                        parquet.columns().get(i).type(),
                        contents.get(i).allNull(),
                        contents.get(i).memory(),
                        parquet.clockOf(i).orElse(null)))
            .toList(),
        parquet.hasStructs()
            ? Set.of(FileSchema.Trait.EMPTY_STRINGS, FileSchema.Trait.STRUCTS)
            : Set.of(FileSchema.Trait.EMPTY_STRINGS),
        NAME,
        new RecordRange(0, parquet.rows(), 1, file.entry() == null),
        NAME,
        file.bytes() * FileSchema.PACKED_RATIO,
        List.of());
  }

  @Override
  public RangeRead read(FileSplit split, RecordRouter router, Opener opener) throws IOException {
    ParquetFile parquet = opener.parquet(split.source());
    long from = parquet.groupStartNear(split.start());
    Rows own =
        new Rows(
            from,
            split.isLast() ? Long.MAX_VALUE : parquet.groupStartNear(split.end()),
            split.origin(0));
    List<ColumnRead> reads = readsOf(parquet, split, router);
    UnreadColumns unread =
        split.isFirst() && router.hasUnusedColumns()
            ? new UnreadColumns(parquet, split.source(), opener)
            : null;
    if (unread != null) {
      router.content().add(unread.bytesHash());
    }
    boolean mayStay = mayStayInPlace(parquet, split.source(), router);
    boolean digests = router.scan().digestsText();
    ParquetRecords records = new ParquetRecords(router, unread, mayStay && digests);
    if (mayStay && !digests) {
      ParquetBatches checked = open(parquet, columnsToCheck(reads), own, split);
      for (ColumnBatch batch = next(checked, split);
          batch != null && !batch.mayHaveMismatches();
          batch = next(checked, split)) {
        records.leaveInPlace(batch);
      }
    }
    ParquetBatches rest = open(parquet, reads, own.after(records.count()), split);
    for (ColumnBatch batch = next(rest, split); batch != null; batch = next(rest, split)) {
      records.accept(batch);
    }
    records.finish(split.source(), own, parquet.rows());
    long count = records.count();
    if (unread != null && router.scan().hashesRecords()) {
      if (isWorthReadingWhole(parquet, split.source())) {
        noteWholeRecords(parquet, split, router);
      } else {
        router.noteUnread(unread.besides(namesRead(parquet, router)));
      }
    }
    return count == 0
        ? RangeRead.EMPTY
        : new RangeRead(from, from + count, count, count, split.isLast(), null);
  }

  /** Whether later stages would get the table's rows just by reading these columns of the file. */
  private static boolean mayStayInPlace(ParquetFile parquet, SourceFile file, RecordRouter router) {
    TableScan.InPlace allowed = router.scan().inPlace();
    if (allowed == null
        || !router.takesRowsAsTheyAre()
        || file.entry() != null
        || file.input().spool() != null) {
      return false;
    }
    Map<Integer, Column> used = router.columnsByPosition();
    List<ParquetFile.Content> contents = parquet.contents();
    return used.entrySet().stream()
            .allMatch(
                column ->
                    parquet.columns().get(column.getKey()).type().equals(column.getValue().type()))
        && used.keySet().stream().mapToLong(position -> contents.get(position).memory()).sum()
            <= allowed.memory();
  }

  private static boolean isWorthReadingWhole(ParquetFile parquet, SourceFile file) {
    return file.bytes() <= SMALL_FILE_BYTES
        && parquet.contents().stream().mapToLong(ParquetFile.Content::memory).sum()
            <= 8 * SMALL_FILE_BYTES
        && IntStream.range(0, parquet.columns().size())
            .allMatch(
                i ->
                    parquet.columns().get(i).type().kind() != ColumnType.Kind.NESTED
                        && !parquet.isEncrypted(i)
                        && parquet.unknownZone(i).isEmpty());
  }

  private static void noteWholeRecords(ParquetFile parquet, FileSplit split, RecordRouter router)
      throws IOException {
    RowSink whole = router.wholeRecords(Column.names(parquet.columns()));
    BatchRows rows = new BatchRows(Block.rowsTo(whole));
    ParquetBatches all = new ParquetBatches(parquet, false);
    for (ColumnBatch batch = next(all, split); batch != null; batch = next(all, split)) {
      rows.accept(batch);
    }
  }

  private static Set<String> namesRead(ParquetFile parquet, RecordRouter router) {
    return router.columnsByPosition().keySet().stream()
        .map(position -> parquet.columns().get(position).name())
        .collect(toSet());
  }

  private static List<ColumnRead> readsOf(
      ParquetFile parquet, FileSplit split, RecordRouter router) {
    List<ColumnRead> reads = new ArrayList<>();
    for (TableScan.Field field : router.shape().fields()) {
      reads.add(new ColumnRead(field.position(), field.type(), router.takesBinary(reads.size())));
    }
    reads.stream()
        .filter(ColumnRead::isRead)
        .forEach(read -> refuseUnreadable(parquet, read.column(), split.source()));
    return reads;
  }

  /** Leaves out the columns whose values have a fixed size and cannot be rejected. */
  private static List<ColumnRead> columnsToCheck(List<ColumnRead> reads) {
    return reads.stream()
        .map(
            each ->
                !ValueCodec.of(each.type()).hasValue() || each.type().isMoment()
                    ? each
                    : new ColumnRead(TableScan.Field.ABSENT, each.type(), false))
        .toList();
  }

  private static ParquetBatches open(
      ParquetFile parquet, List<ColumnRead> reads, Rows rows, FileSplit split) {
    return Damage.decoding(
        split.source().name(), NAME, () -> new ParquetBatches(parquet, reads, rows, true));
  }

  private static void refuseUnreadable(ParquetFile parquet, int column, SourceFile file) {
    String name = parquet.columns().get(column).name();
    if (parquet.isEncrypted(column)) {
      throw UnreadableColumn.encrypted(file, name);
    }
    Optional<String> zone = parquet.unknownZone(column);
    if (zone.isPresent()) {
      throw UnreadableColumn.inUnknownZone(file, name, zone.get());
    }
  }

  private static @Nullable ColumnBatch next(ParquetBatches batches, FileSplit split) {
    return Damage.decoding(split.source().name(), NAME, batches::next);
  }
}
