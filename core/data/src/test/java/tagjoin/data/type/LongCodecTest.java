package tagjoin.data.type;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Row;
import tagjoin.data.type.ColumnType.Kind;

/** The quick conversions agree with {@link ValueCodec}, or leave the value to it. */
class LongCodecTest {
  private final Random random = new Random(1);

  static Stream<ColumnType> types() {
    return Stream.of(
        new ColumnType(Kind.INTEGER, 8, 0),
        new ColumnType(Kind.INTEGER, 64, 0),
        new ColumnType(Kind.DECIMAL, 1, 1),
        new ColumnType(Kind.DECIMAL, 15, 2),
        new ColumnType(Kind.DECIMAL, 18, 0),
        new ColumnType(Kind.DECIMAL, 18, 11),
        new ColumnType(Kind.DECIMAL, 18, 17),
        ColumnType.of(Kind.DATE),
        new ColumnType(Kind.TIMESTAMP, 0, 3),
        new ColumnType(Kind.TIMESTAMP, 0, 9),
        new ColumnType(Kind.UTC_TIMESTAMP, 0, 6));
  }

  private long anyValue(ColumnType type) {
    long value =
        random.nextInt(50) == 0
            ? List.of(Long.MIN_VALUE, Long.MAX_VALUE, 0L).get(random.nextInt(3))
            : random.nextLong() >> random.nextInt(64);
    long round = FastValueParser.TENS[random.nextInt(3) * random.nextInt(5)];
    return type.kind() == Kind.DATE ? (int) value : value / round * round;
  }

  private static String text(ColumnType type, long value) {
    return ValueCodec.format(
        type,
        type.kind() == Kind.DECIMAL
            ? BigDecimal.valueOf(value, type.scale())
            : Long.valueOf(value));
  }

  @ParameterizedTest
  @MethodSource("types")
  void writesEveryValueAsValueCodecDoes(ColumnType type) {
    for (int round = 0; round < 20_000; round++) {
      long value = anyValue(type);
      Bytes out = new Bytes(0);
      LongCodec.of(type).write(value, out);
      assertThat(new String(out.array(), 0, out.length(), UTF_8)).isEqualTo(text(type, value));
    }
  }

  @ParameterizedTest
  @MethodSource("types")
  void readsNoTextOtherwiseThanValueCodecDoes(ColumnType type) {
    LongCodec codec = LongCodec.of(type);
    int read = 0;
    for (int round = 0; round < 20_000; round++) {
      StringBuilder text = new StringBuilder(text(type, anyValue(type)));
      if (random.nextBoolean()) {
        int at = random.nextInt(text.length() + 1);
        text.replace(
            at,
            at + random.nextInt(2),
            List.of("0", "9", "-", ".", " ", "Z", ":", "/", "é", "+").get(random.nextInt(10)));
      }
      Row row = Row.of(List.of(text.toString()));
      long value = codec.read(row.bytes(), 0, row.end() - 1);
      String canonical = ValueCodec.canonical(type, text.toString());
      if (value != FastValueParser.NONE) {
        read++;
        assertThat(text(type, value)).as("%s", text).isEqualTo(canonical);
      }
      if (codec.isAsWritten(row.bytes(), 0, row.end() - 1)) {
        assertThat(text.toString()).isEqualTo(canonical);
      }
      if (FastValueParser.surelyFits(type, row.bytes(), 0, row.end() - 1)) {
        assertThat(canonical).as("%s", text).isNotNull();
      }
    }
    assertThat(read).isGreaterThan(500);
  }
}
