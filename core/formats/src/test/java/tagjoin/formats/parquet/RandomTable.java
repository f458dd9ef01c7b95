package tagjoin.formats.parquet;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.JulianFields;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ColumnType.Kind;
import tagjoin.formats.parquet.schema.ParquetTypes;

/**
 * Random rows of every type, with what parquet-java makes of them. The JDK writes and reads their
 * texts.
 */
record RandomTable(List<Column> columns, List<List<String>> rows) {
  private static final LocalDateTime START = LocalDate.EPOCH.atStartOfDay();
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendLiteral(' ')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .toFormatter(Locale.ROOT);
  private static final List<ColumnType> TYPES =
      List.of(
          ColumnType.STRING,
          ColumnType.STRING,
          new ColumnType(Kind.INTEGER, 32, 0),
          new ColumnType(Kind.INTEGER, 64, 0),
          new ColumnType(Kind.DECIMAL, 4, 1),
          new ColumnType(Kind.DECIMAL, 18, 3),
          new ColumnType(Kind.DECIMAL, 30, 2),
          ColumnType.of(Kind.DATE),
          new ColumnType(Kind.TIMESTAMP, 0, 6),
          ColumnType.of(Kind.DOUBLE),
          ColumnType.of(Kind.BOOLEAN),
          new ColumnType(Kind.UNSIGNED, 32, 0),
          new ColumnType(Kind.UNSIGNED, 64, 0),
          new ColumnType(Kind.DECIMAL, 38, 9),
          new ColumnType(Kind.DECIMAL, 50, 20),
          ColumnType.of(Kind.FLOAT),
          new ColumnType(Kind.TIME, 0, 3),
          ColumnType.of(Kind.UTC_INT96),
          ColumnType.of(Kind.UUID),
          ColumnType.of(Kind.BINARY));

  /** Each column has its own number of distinct values, and its own stretches of nulls. */
  static RandomTable of(int count, Random random) {
    List<Column> columns =
        IntStream.range(0, TYPES.size()).mapToObj(i -> new Column("c" + i, TYPES.get(i))).toList();
    List<List<String>> rows = Stream.<List<String>>generate(ArrayList::new).limit(count).toList();
    for (ColumnType type : TYPES) {
      int distinct = 1 << random.nextInt(20);
      double nulls = 0;
      for (List<String> row : rows) {
        nulls =
            random.nextInt(count / 3 + 1) == 0
                ? List.of(0.0, 0.3, 1.0).get(random.nextInt(3))
                : nulls;
        row.add(
            random.nextDouble() < nulls
                ? null
                : valueOf(type, new SplittableRandom(random.nextInt(distinct))));
      }
    }
    return new RandomTable(columns, rows);
  }

  private static String valueOf(ColumnType type, SplittableRandom random) {
    long number = random.nextLong() >> random.nextInt(64);
    return switch (type.kind()) {
      case STRING ->
          List.of("", "a", "é", "the same start ").get(random.nextInt(4)).repeat(random.nextInt(12))
              + (random.nextBoolean() ? "" : number);
      case DECIMAL ->
          new BigDecimal(
                  BigInteger.valueOf(number).pow(3).remainder(BigInteger.TEN.pow(type.precision())),
                  type.scale())
              .toPlainString();
      case DOUBLE -> NumberOutput.toString(number / 8.0, true);
      case FLOAT -> NumberOutput.toString(number / 8f, true);
      case BOOLEAN -> Boolean.toString(number < 0);
      case INTEGER -> Long.toString(number >> (64 - type.precision()));
      case UNSIGNED -> Long.toUnsignedString(number >>> (64 - type.precision()));
      case DATE -> LocalDate.ofEpochDay(number % Integer.MAX_VALUE).toString();
      case TIMESTAMP, UTC_INT96 -> TIMESTAMP.format(START.plus(number / 2, ChronoUnit.MICROS));
      case TIME ->
          DateTimeFormatter.ISO_LOCAL_TIME.format(
              LocalTime.MIDNIGHT.plus(number, ChronoUnit.MILLIS));
      case UUID -> new UUID(random.nextLong(), number).toString();
      default -> HexFormat.of().toHexDigits(number).substring(2 * random.nextInt(9));
    };
  }

  static List<String> valuesOf(Row row) {
    List<String> values = new ArrayList<>();
    for (int at = row.start(); at < row.end(); at = Fields.skip(row.bytes(), at, 1)) {
      values.add(Fields.value(row.bytes(), at, Fields.endOf(row.bytes(), at)));
    }
    return values;
  }

  MessageType schema() {
    return ParquetTypes.schemaOf(columns);
  }

  /** The row as the library's example API holds it. */
  Group group(List<String> row) {
    Group group = new SimpleGroup(schema());
    for (int i = 0; i < row.size(); i++) {
      if (row.get(i) != null) {
        add(group, i, columns.get(i).type(), row.get(i));
      }
    }
    return group;
  }

  private static void add(Group group, int column, ColumnType type, String text) {
    PrimitiveType field = group.getType().getType(column).asPrimitiveType();
    switch (field.getPrimitiveTypeName()) {
      case INT32 -> group.add(column, numberOf(type, text).intValue());
      case INT64 -> group.add(column, numberOf(type, text).longValue());
      case DOUBLE -> group.add(column, Double.parseDouble(text));
      case FLOAT -> group.add(column, Float.parseFloat(text));
      case BOOLEAN -> group.add(column, Boolean.parseBoolean(text));
      case INT96 -> {
        LocalDateTime time = LocalDateTime.parse(text, TIMESTAMP);
        group.add(
            column,
            new NanoTime(
                (int) time.getLong(JulianFields.JULIAN_DAY), time.toLocalTime().toNanoOfDay()));
      }
      case BINARY ->
          group.add(
              column,
              type.isText()
                  ? Binary.fromString(text)
                  : Binary.fromConstantByteArray(HexFormat.of().parseHex(text)));
      case FIXED_LEN_BYTE_ARRAY -> {
        byte[] bytes = new byte[field.getTypeLength()];
        BigInteger number = numberOf(type, text);
        for (int i = 0; i < bytes.length; i++) {
          bytes[i] = number.shiftRight(8 * (bytes.length - 1 - i)).byteValue();
        }
        group.add(column, Binary.fromConstantByteArray(bytes));
      }
    }
  }

  private static BigInteger numberOf(ColumnType type, String text) {
    return switch (type.kind()) {
      case DATE -> BigInteger.valueOf(LocalDate.parse(text).toEpochDay());
      case TIMESTAMP ->
          BigInteger.valueOf(START.until(LocalDateTime.parse(text, TIMESTAMP), ChronoUnit.MICROS));
      case TIME -> BigInteger.valueOf(LocalTime.parse(text).getLong(ChronoField.MILLI_OF_DAY));
      case UUID -> new BigInteger(text.replace("-", ""), 16);
      default -> new BigDecimal(text).unscaledValue();
    };
  }
}
