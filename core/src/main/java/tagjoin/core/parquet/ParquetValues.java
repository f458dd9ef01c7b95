package tagjoin.core.parquet;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.JulianFields;
import java.util.Arrays;
import java.util.UUID;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.PrimitiveType;
import tagjoin.core.type.ColumnType;
import tagjoin.core.type.ColumnType.Kind;

/** Moves one value between Parquet's physical types and the objects of {@link Values}. */
final class ParquetValues {
  private ParquetValues() {}

  static Object read(ColumnReader column, ColumnType type) {
    return switch (column.getDescriptor().getPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> column.getBoolean();
      case FLOAT -> column.getFloat();
      case DOUBLE -> column.getDouble();
      case INT32 ->
          fromLong(
              type.kind() == Kind.UNSIGNED
                  ? Integer.toUnsignedLong(column.getInteger())
                  : column.getInteger(),
              type);
      case INT64 -> fromLong(column.getLong(), type);
      case INT96 -> {
        NanoTime time = NanoTime.fromBinary(column.getBinary());
        yield LocalDate.EPOCH
            .with(JulianFields.JULIAN_DAY, time.getJulianDay())
            .atStartOfDay()
            .plusNanos(time.getTimeOfDayNanos());
      }
      case BINARY, FIXED_LEN_BYTE_ARRAY -> fromBytes(column.getBinary().getBytes(), type);
    };
  }

  private static Object fromLong(long value, ColumnType type) {
    return type.kind() == Kind.DECIMAL
        ? BigDecimal.valueOf(value, type.scale())
        : Long.valueOf(value);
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

  static void write(Object value, PrimitiveType field, RecordConsumer out) {
    switch (field.getPrimitiveTypeName()) {
      case BOOLEAN -> out.addBoolean((Boolean) value);
      case FLOAT -> out.addFloat((Float) value);
      case DOUBLE -> out.addDouble((Double) value);
      case INT32 -> out.addInteger((int) toLong(value));
      case INT64 -> out.addLong(toLong(value));
      case INT96 -> {
        LocalDateTime time = (LocalDateTime) value;
        out.addBinary(
            new NanoTime(
                    (int) time.getLong(JulianFields.JULIAN_DAY), time.toLocalTime().toNanoOfDay())
                .toBinary());
      }
      case BINARY, FIXED_LEN_BYTE_ARRAY ->
          out.addBinary(Binary.fromConstantByteArray(toBytes(value, field.getTypeLength())));
    }
  }

  private static long toLong(Object value) {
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
