package tagjoin.formats.parquet;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ColumnType.Kind;
import tagjoin.data.type.ValueCodec;
import tagjoin.formats.parquet.schema.ParquetTypes;

/**
 * Random rows of the types that have quick paths and of some that do not, with what parquet-java
 * makes of them.
 */
record RandomTable(List<Column> columns, List<List<String>> rows) {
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
          ColumnType.of(Kind.BOOLEAN));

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
    return ValueCodec.format(
        type,
        switch (type.kind()) {
          case STRING ->
              List.of("", "a", "é", "the same start ")
                      .get(random.nextInt(4))
                      .repeat(random.nextInt(12))
                  + (random.nextBoolean() ? "" : number);
          case DECIMAL ->
              BigDecimal.valueOf(
                  number % (long) Math.pow(10, Math.min(18, type.precision())), type.scale());
          case DOUBLE -> number / 8.0;
          case BOOLEAN -> number < 0;
          default ->
              type.kind() == Kind.TIMESTAMP || type.precision() == 64
                  ? number
                  : number % Integer.MAX_VALUE;
        });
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
        add(group, i, ValueCodec.parse(columns.get(i).type(), row.get(i)));
      }
    }
    return group;
  }

  private static void add(Group group, int column, Object value) {
    PrimitiveType field = group.getType().getType(column).asPrimitiveType();
    switch (field.getPrimitiveTypeName()) {
      case INT32 -> group.add(column, ((Long) value).intValue());
      case INT64 -> group.add(column, (long) (Long) value);
      case DOUBLE -> group.add(column, (double) (Double) value);
      case BOOLEAN -> group.add(column, (boolean) (Boolean) value);
      case BINARY -> group.add(column, (String) value);
      default -> {
        byte[] bytes = new byte[field.getTypeLength()];
        for (int i = 0; i < bytes.length; i++) {
          bytes[i] =
              ((BigDecimal) value)
                  .unscaledValue()
                  .shiftRight(8 * (bytes.length - 1 - i))
                  .byteValue();
        }
        group.add(column, Binary.fromConstantByteArray(bytes));
      }
    }
  }
}
