package tagjoin.ingest.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Fields;
import tagjoin.data.text.Moment;
import tagjoin.data.type.FlatField;
import tagjoin.data.value.Floats;
import tagjoin.data.value.MomentCodec;
import tagjoin.data.value.ValueCodec;
import tagjoin.ingest.columnar.BatchRecords;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.RecordRouter;
import tagjoin.runtime.task.Heartbeat;

/**
 * Turns the records of a {@link LibraryReader} into ours, and hands those that are not deleted to
 * the {@link RecordRouter}.
 */
final class LibraryRecords {

  /** For each of the table's columns, its field; empty if it is null. */
  private final List<Optional<FlatField<NestedField>>> used;

  private final LongPredicate deleted;
  private final FileSplit split;
  private final RecordRouter router;
  private final BatchRecords records;
  private final List<ValueCodec> codecs;
  private final Bytes fields = new Bytes();
  private long count;

  LibraryRecords(
      List<Optional<FlatField<NestedField>>> used,
      LongPredicate deleted,
      FileSplit split,
      RecordRouter router) {
    this.used = used;
    this.deleted = deleted;
    this.split = split;
    this.router = router;
    this.records = new BatchRecords(router);
    this.codecs =
        router.shape().fields().stream().map(field -> ValueCodec.of(field.type())).toList();
  }

  /** The part of the table's schema that is read. */
  Schema projection(Schema table) {
    return TypeUtil.select(
        table,
        used.stream()
            .flatMap(Optional::stream)
            .map(flat -> flat.field().fieldId())
            .collect(Collectors.toSet()));
  }

  long count() {
    return count;
  }

  void accept(Record record, long position) throws IOException {
    if (position % Heartbeat.STEPS == 0) {
      router.heartbeat();
    }
    if (deleted.test(position)) {
      return;
    }
    fields.clear();
    for (int column = 0; column < used.size(); column++) {
      Object value = used.get(column).map(flat -> valueIn(record, flat)).orElse(null);
      if (value == null || value instanceof CharSequence) {
        Fields.add(fields, Objects.toString(value, null));
      } else if (value instanceof ByteBuffer || value instanceof byte[]) {
        addBytes(
            value instanceof ByteBuffer buffer ? ByteBuffers.toByteArray(buffer) : (byte[]) value,
            column);
      } else {
        addTyped(value, column);
      }
    }
    records.accept(fields, split.origin(position));
    count++;
  }

  private static @Nullable Object valueIn(Record record, FlatField<NestedField> column) {
    Object value = record;
    for (NestedField field : column.path()) {
      value = value == null ? null : ((Record) value).getField(field.name());
    }
    return value;
  }

  private void addBytes(byte[] bytes, int column) {
    boolean isText = router.shape().fields().get(column).type().isText();
    String text = isText ? new String(bytes, UTF_8) : HexFormat.of().formatHex(bytes);
    if (isText && !Arrays.equals(text.getBytes(UTF_8), bytes)) {
      throw TagjoinException.unfitData(
          "%s has bytes in %s that are not UTF-8. Take that column out of 'types'.",
          split.source().name(), Message.name(router.scan().columns().get(column).name()));
    }
    Fields.add(fields, text);
  }

  private void addTyped(Object value, int column) {
    ValueCodec codec = codecs.get(column);
    if (!set(codec, value)) {
      throw TagjoinException.unfitData(
          "%s has %s in %s, which does not fit the column's type. Correct the row in the table.",
          split.source().name(),
          Message.value(value.toString()),
          Message.name(router.scan().columns().get(column).name()));
    }
    if (router.takesBinary(column)) {
      codec.write(fields);
    } else {
      codec.print(fields);
    }
    fields.add(Fields.END);
  }

  /** Gives the codec a value, and returns whether its type holds it. */
  private static boolean set(ValueCodec codec, Object value) {
    if (value instanceof Float || value instanceof Double) {
      codec.value().set(Floats.toOrdered(((Number) value).doubleValue()));
      return true;
    }
    if (codec instanceof MomentCodec moments) {
      LocalDateTime time =
          value instanceof LocalDate day
              ? day.atStartOfDay()
              : value instanceof OffsetDateTime instant
                  ? instant.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime()
                  : (LocalDateTime) value;
      return moments.set(new Moment().set(time));
    }
    Bytes text =
        Bytes.of(
            value instanceof BigDecimal number
                ? number.toPlainString()
                : value instanceof LocalTime time
                    ? DateTimeFormatter.ISO_LOCAL_TIME.format(time)
                    : value.toString());
    return codec.parse(text.array(), 0, text.length());
  }
}
