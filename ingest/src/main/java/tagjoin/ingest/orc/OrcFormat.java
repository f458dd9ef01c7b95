package tagjoin.ingest.orc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.column.ColumnBatch;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.FlatField;
import tagjoin.formats.codec.Damage;
import tagjoin.ingest.columnar.BatchRecords;
import tagjoin.ingest.columnar.UnreadableColumn;
import tagjoin.ingest.scan.FileSchema;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.HeaderNames;
import tagjoin.ingest.scan.RangeRead;
import tagjoin.ingest.scan.RecordRange;
import tagjoin.ingest.scan.RecordRouter;
import tagjoin.ingest.scan.RecordsHash;
import tagjoin.ingest.scan.TableFormat;
import tagjoin.ingest.source.MagicBytes;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;
import tagjoin.spec.TableSettings;

/** Reads ORC. Splits are ranges of rows, and a row's line is its number in the file. */
public final class OrcFormat implements TableFormat {
  private static final String NAME = "ORC";

  @Override
  public boolean recognizes(SourceFile file, TableSettings table, Opener opener)
      throws IOException {
    return file.hasExtension("orc")
        || (MagicBytes.mayBeOrc(opener.start(file))
            && (MagicBytes.isOrc(opener.start(file)) || endsAsOrc(file, opener)));
  }

  /** A header can start with "ORC" too, but only ORC has that mark again before its last byte. */
  private static boolean endsAsOrc(SourceFile file, Opener opener) throws IOException {
    try (InputStream in =
        opener.open(file, Math.max(0, file.bytes() - MagicBytes.ORC_END.length() - 1))) {
      return new String(in.readAllBytes(), ISO_8859_1).startsWith(MagicBytes.ORC_END);
    }
  }

  @Override
  public FileSchema sniff(SourceFile file, Context context) throws IOException {
    if (!context.settings().footerLines().isEmpty()) {
      throw TagjoinException.wrongJob(
          "%s: %s is ORC, which stores its own row count. Remove 'footer'.",
          context.place(), file.name());
    }
    if (file.bytes() == 0) {
      throw TagjoinException.unfitData("%s is empty. Fetch it again, or remove it.", file.name());
    }
    try (OrcInput orc = open(file, context.opener())) {
      if (orc.isTransactional()) {
        throw TagjoinException.wrongJob(
            "%s: %s is a file of a transactional Hive table, so it may hold deleted and uncommitted"
                + " rows. Export the table to a plain folder, and give that.",
            context.place(), file.name());
      }
      List<String> names = HeaderNames.of(file.line(0), namesOf(orc, file, context));
      List<ColumnType> types =
          orc.fields().stream().map(flat -> OrcTypes.of(flat.field())).toList();
      String clock =
          types.stream().anyMatch(OrcFormat::isLocalTime)
              ? decoding(file, orc::writerZone).flatMap(OrcFormat::known).orElse(null)
              : null;
      // A stripe's columns are loaded whole while still compressed. Only its own footer would tell
      // each one's share.
      long memory =
          orc.stripes().stream().mapToLong(StripeInformation::getDataLength).max().orElse(0)
              / Math.max(1, types.size());
      return new FileSchema(
          IntStream.range(0, names.size())
              .mapToObj(
                  i ->
                      new FileSchema.FileColumn(
                          names.get(i),
                          types.get(i),
                          orc.rows() == 0,
                          memory,
                          isLocalTime(types.get(i)) ? clock : null))
              .toList(),
          orc.fields().stream().anyMatch(FlatField::isInAStruct)
              ? Set.of(FileSchema.Trait.EMPTY_STRINGS, FileSchema.Trait.STRUCTS)
              : Set.of(FileSchema.Trait.EMPTY_STRINGS),
          NAME,
          new RecordRange(0, orc.rows(), 1, file.entry() == null),
          NAME,
          file.bytes() * FileSchema.PACKED_RATIO,
          List.of());
    }
  }

  /**
   * Hive before 2.0 calls its columns _col0, _col1 and so on, so a table's {@code columns} may name
   * them.
   */
  private static List<String> namesOf(OrcInput orc, SourceFile file, Context context) {
    List<String> declared = context.settings().columns();
    List<String> own = orc.fields().stream().map(FlatField::name).toList();
    if (declared.isEmpty() || new HashSet<>(declared).equals(new HashSet<>(own))) {
      return own;
    }
    if (declared.size() != own.size()
        || !own.stream().allMatch(name -> name.matches("(?s)_col\\d+(\\..*)?"))) {
      throw TagjoinException.wrongJob(
          "%s: %s has the columns %s. 'columns' can only give a name to each of _col0, _col1 and so"
              + " on. Correct it, or remove it.",
          context.place(), file.name(), Message.values(own));
    }
    return declared;
  }

  private static boolean isLocalTime(ColumnType type) {
    return type.kind() == ColumnType.Kind.INT96;
  }

  /**
   * The library looks a zone up as TimeZone does, which takes one that it does not know for GMT.
   */
  private static Optional<String> known(String zone) {
    TimeZone found = TimeZone.getTimeZone(zone);
    return found.getID().equals("GMT") && !zone.equals("GMT")
        ? Optional.empty()
        : Optional.of(found.toZoneId().normalized().getId());
  }

  @Override
  public RangeRead read(FileSplit split, RecordRouter router, Opener opener) throws IOException {
    SourceFile file = split.source();
    try (OrcInput orc = open(file, opener)) {
      refuseUnreadable(orc, router, file);
      if (split.isFirst() && router.hasUnusedColumns()) {
        noteUnread(orc, router);
      }
      try (OrcBatches batches = decoding(file, () -> new OrcBatches(orc, split, router))) {
        BatchRecords records = new BatchRecords(router);
        long count = 0;
        for (ColumnBatch batch = decoding(file, batches::next);
            batch != null;
            batch = decoding(file, batches::next)) {
          records.accept(batch);
          count += batch.rows();
        }
        return count == 0
            ? RangeRead.EMPTY
            : new RangeRead(
                batches.firstRow(), batches.firstRow() + count, count, count, split.isLast(), null);
      }
    }
  }

  /** Two files may differ only in the columns that the job does not read. */
  private static void noteUnread(OrcInput orc, RecordRouter router) {
    Set<Integer> read = router.columnsByPosition().keySet();
    long statistics = orc.statisticsOutside(read);
    router.content().add(statistics);
    long method = ByteHash.of(orc.schema().toString().hashCode(), read.hashCode());
    router.noteUnread(new RecordsHash.Unread(Map.of(method, statistics), List.of()));
  }

  private static void refuseUnreadable(OrcInput orc, RecordRouter router, SourceFile file) {
    for (int column : router.columnsByPosition().keySet()) {
      FlatField<TypeDescription> field = orc.fields().get(column);
      if (orc.isEncrypted(column)) {
        throw UnreadableColumn.encrypted(file, field.name());
      }
      if (isLocalTime(OrcTypes.of(field.field()))) {
        Optional<String> zone = decoding(file, orc::writerZone);
        if (zone.isPresent() && known(zone.get()).isEmpty()) {
          throw UnreadableColumn.inUnknownZone(file, field.name(), zone.get());
        }
      }
    }
  }

  private static OrcInput open(SourceFile file, Opener opener) throws IOException {
    Path path = opener.asWholeFile(file);
    FileSystem fs = opener.fsOf(path);
    try {
      return decoding(file, () -> new OrcInput(fs, path, file.bytes()));
    } catch (NoClassDefFoundError lacking) {
      // Even the footer is compressed, so the library asks for the codec before it tells which that
      // is.
      if (!String.valueOf(lacking.getMessage()).contains("brotli")) {
        throw lacking;
      }
      throw TagjoinException.unfitData(
          "%s is compressed with Brotli, which cannot be read here. Write it with zlib, snappy or"
              + " zstd.",
          file.name());
    }
  }

  private static <T extends @Nullable Object> T decoding(SourceFile file, IOSupplier<T> step) {
    return Damage.decoding(file.name(), NAME, step);
  }
}
