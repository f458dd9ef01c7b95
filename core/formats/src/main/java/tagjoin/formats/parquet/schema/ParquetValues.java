package tagjoin.formats.parquet.schema;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.JulianFields;
import java.util.Arrays;
import java.util.UUID;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.row.Fields;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ColumnType.Kind;
import tagjoin.data.type.ValueCodec;

/** Moves one value between Parquet's physical types and the objects of {@link ValueCodec}. */
public final class ParquetValues {
  /** The definition level of a value that is not null. */
  public static final int PRESENT = 1;

  private ParquetValues() {}

  public static Object read(ValuesReader column, PrimitiveType field, ColumnType type) {
    return switch (field.getPrimitiveTypeName()) {
      case BOOLEAN -> column.readBoolean();
      case FLOAT -> column.readFloat();
      case DOUBLE -> column.readDouble();
      case INT32 ->
          ValueCodec.fromLong(
              type,
              type.kind() == Kind.UNSIGNED
                  ? Integer.toUnsignedLong(column.readInteger())
                  : column.readInteger());
      case INT64 -> ValueCodec.fromLong(type, column.readLong());
      case INT96 -> {
        NanoTime time = NanoTime.fromBinary(column.readBytes());
        yield LocalDate.EPOCH
            .with(JulianFields.JULIAN_DAY, time.getJulianDay())
            .atStartOfDay()
            .plusNanos(time.getTimeOfDayNanos());
      }
      case BINARY, FIXED_LEN_BYTE_ARRAY -> fromBytes(column.readBytes().getBytes(), type);
    };
  }

  private static Object fromBytes(byte[] bytes, ColumnType type) {
    if (type.kind() == Kind.UUID) {
      ByteBuffer halves = ByteBuffer.wrap(bytes);
      return new UUID(halves.getLong(), halves.getLong());
    }
    return type.kind() == Kind.DECIMAL
        ? new BigDecimal(new BigInteger(bytes), type.scale())
        : bytes;
  }

  /** Writes a value of an optional column. */
  public static void write(Object value, PrimitiveType field, ColumnWriter out) {
    switch (field.getPrimitiveTypeName()) {
      case BOOLEAN -> out.write((boolean) (Boolean) value, 0, PRESENT);
      case FLOAT -> out.write((float) (Float) value, 0, PRESENT);
      case DOUBLE -> out.write((double) (Double) value, 0, PRESENT);
      case INT32 -> out.write((int) toLong(value), 0, PRESENT);
      case INT64 -> out.write(toLong(value), 0, PRESENT);
      case INT96 -> {
        LocalDateTime time = (LocalDateTime) value;
        int day = (int) time.getLong(JulianFields.JULIAN_DAY);
        out.write(new NanoTime(day, time.toLocalTime().toNanoOfDay()).toBinary(), 0, PRESENT);
      }
      case BINARY, FIXED_LEN_BYTE_ARRAY ->
          out.write(
              Binary.fromConstantByteArray(toBytes(value, field.getTypeLength())), 0, PRESENT);
    }
  }

  /** Parses a cell that is not null, and throws if the column's type cannot hold it. */
  public static Object parse(Column column, byte[] bytes, int start, int end) {
    String text = requireNonNull(Fields.value(bytes, start, end));
    Object value = ValueCodec.parse(column.type(), text);
    // Ingest lets in only values that fit, but some types reach millions of years past others.
    if (value == null) {
      throw TagjoinException.unfitData(
          "Column '%s' is stored as %s, which cannot hold %s. If it is a key merged from both"
              + " tables, select each table's column instead, as in TABLE.%s. Otherwise write CSV.",
          column.name(), column.type(), Message.value(text), column.name());
    }
    return value;
  }

  public static long toLong(Object value) {
    return value instanceof BigDecimal decimal
        ? decimal.unscaledValue().longValueExact()
        : (Long) value;
  }

  private static byte[] toBytes(Object value, int length) {
    if (value instanceof UUID id) {
      return ByteBuffer.allocate(length)
          .putLong(id.getMostSignificantBits())
          .putLong(id.getLeastSignificantBits())
          .array();
    }
    if (value instanceof BigDecimal decimal) {
      byte[] shortest = decimal.unscaledValue().toByteArray();
      byte[] padded = new byte[length];
      Arrays.fill(padded, (byte) (decimal.signum() < 0 ? -1 : 0));
      System.arraycopy(shortest, 0, padded, length - shortest.length, shortest.length);
      return padded;
    }
    return (byte[]) value;
  }
}
