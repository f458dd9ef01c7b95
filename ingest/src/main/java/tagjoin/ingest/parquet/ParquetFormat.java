package tagjoin.ingest.parquet;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.formats.parquet.read.ParquetFile;
import tagjoin.formats.parquet.read.ParquetRows;
import tagjoin.ingest.scan.FileSchema;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.HeaderNames;
import tagjoin.ingest.scan.RangeRead;
import tagjoin.ingest.scan.RecordRange;
import tagjoin.ingest.scan.RecordRouter;
import tagjoin.ingest.scan.TableFormat;
import tagjoin.ingest.scan.TableScan;
import tagjoin.ingest.source.DecompressedStream;
import tagjoin.ingest.source.MagicBytes;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;
import tagjoin.plan.result.IngestedTable.Reject;
import tagjoin.spec.TableSettings;
import tagjoin.spec.Yaml;

/** Reads Parquet. Splits are ranges of rows, and a row's line is its number in the file. */
public final class ParquetFormat implements TableFormat {
  private static final String NAME = "Parquet";

  /** Up to this size, the unused columns are read too, which tells files apart exactly. */
  private static final long SMALL_FILE_BYTES = 2 << 20;

  private static final int ROWS_PER_HEARTBEAT = 1 << 8;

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
        Set.of(FileSchema.Trait.EMPTY_STRINGS),
        NAME,
        new RecordRange(0, parquet.rows(), 1, file.entry() == null),
        NAME,
        file.bytes() * FileSchema.PACKED_RATIO,
        List.of());
  }

  @Override
  public RangeRead read(FileSplit split, RecordRouter router, Opener opener) throws IOException {
    ParquetFile parquet = opener.parquet(split.source());
    ParquetRows rows = open(parquet, split, router);
    UnreadColumns unread =
        split.isFirst() && router.hasUnusedColumns()
            ? new UnreadColumns(parquet, split.source(), opener)
            : null;
    if (unread != null) {
      router.content().add(unread.bytesHash());
    }
    long from = rows.nextRow();
    long count = 0;
    Row record = new Row();
    RecordRouter.Written written = new AsText(record, List.of());
    while (next(rows, split)) {
      if (count % ROWS_PER_HEARTBEAT == 0) {
        router.heartbeat();
      }
      Row read = rows.row();
      record.view(read.bytes(), read.start(), read.end(), split.origin(count++));
      Row digested = router.forDigests(record);
      long hash = digested.hash();
      router.content().add(hash);
      if (unread != null) {
        unread.noteRow(hash);
      }
      List<ParquetRows.TypeMismatch> mismatches = rows.typeMismatches();
      if (mismatches.isEmpty() || !rejects(record, mismatches, router)) {
        router.accept(record, digested, written);
      }
    }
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
    for (ParquetRows all = new ParquetRows(parquet, false); next(all, split); ) {
      whole.accept(all.row());
    }
  }

  private static Set<String> namesRead(ParquetFile parquet, RecordRouter router) {
    return router.columnsByPosition().keySet().stream()
        .map(position -> parquet.columns().get(position).name())
        .collect(toSet());
  }

  private static ParquetRows open(ParquetFile parquet, FileSplit split, RecordRouter router) {
    List<ParquetRows.ColumnMapping> mappings = new ArrayList<>();
    for (TableScan.Field field : router.shape().fields()) {
      mappings.add(
          new ParquetRows.ColumnMapping(
              field.position(), field.type(), router.takesBinary(mappings.size())));
    }
    mappings.stream()
        .filter(ParquetRows.ColumnMapping::isRead)
        .forEach(mapping -> refuseUnreadable(parquet, mapping.column(), split.source()));
    try {
      return new ParquetRows(parquet, mappings, split.start(), split.end(), true);
    } catch (RuntimeException e) {
      throw DecompressedStream.damaged(split.source().name(), NAME, e);
    }
  }

  private static void refuseUnreadable(ParquetFile parquet, int column, SourceFile file) {
    String name = parquet.columns().get(column).name();
    if (parquet.isEncrypted(column)) {
      throw TagjoinException.unfitData(
          "%s: Its column %s is encrypted, and cannot be read here. List the columns that you need"
              + " in 'select', without that one, or have it written without encryption.",
          file.name(), Message.name(name));
    }
    Optional<String> zone = parquet.unknownZone(column);
    if (zone.isPresent()) {
      throw TagjoinException.unfitData(
          "%s: Its column %s was written in the time zone %s, which this Java does not know. Use a"
              + " newer Java, or have it written in UTC.",
          file.name(), Message.name(name), Message.value(zone.get()));
    }
  }

  /**
   * Rejects a record with unreadable values, which the reader has replaced with nulls. Returns
   * false instead if the table's {@code nulls} lists every such value.
   */
  private static boolean rejects(
      Row record, List<ParquetRows.TypeMismatch> mismatches, RecordRouter router)
      throws IOException {
    RecordRouter.Written written = new AsText(record, mismatches);
    List<String> nulls = router.scan().settings().nulls();
    for (ParquetRows.TypeMismatch mismatch : mismatches) {
      Column column = router.scan().columns().get(mismatch.field());
      String spelling = mismatch.spelling();
      if (spelling == null) {
        router.rejectValue(
            column.name(),
            record.origin(),
            written,
            Message.of("the string in column %s is not UTF-8", Message.name(column.name())));
        return true;
      }
      if (!nulls.contains(spelling)) {
        router.reject(
            "wrong_type",
            record.origin(),
            written,
            () -> explainInfinite(spelling, column, nulls, record.origin()));
        return true;
      }
    }
    return false;
  }

  private static Reject explainInfinite(
      String spelling, Column column, List<String> nulls, long origin) {
    String all =
        Yaml.list(
            Stream.concat(nulls.stream(), Stream.of("infinity", "-infinity")).distinct().toList());
    return new Reject(
        origin,
        Message.of(
            "%s in column %s does not fit the type %s",
            Message.value(spelling), Message.name(column.name()), column.type()),
        Message.of(
            "If an infinite time means null in every column, including the keys, %s.",
            SettingChange.ofTable("nulls", all).after("give the table")));
  }

  private static boolean next(ParquetRows rows, FileSplit split) {
    try {
      return rows.next();
    } catch (IOException | RuntimeException e) {
      throw DecompressedStream.damaged(split.source().name(), NAME, e);
    }
  }

  /** Renders a rejected row as comma-separated text, since Parquet has no text of its own. */
  private record AsText(Row record, List<ParquetRows.TypeMismatch> mismatches)
      implements RecordRouter.Written {
    @Override
    public long lines() {
      return 1;
    }

    @Override
    public void addTextTo(Bytes row) {
      List<String> values = new ArrayList<>(record.values());
      mismatches.forEach(
          mismatch -> values.set(mismatch.field(), Objects.toString(mismatch.spelling(), "")));
      Fields.add(row, String.join(",", values));
    }
  }
}
