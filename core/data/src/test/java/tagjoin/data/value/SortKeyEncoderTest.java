package tagjoin.data.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Row;
import tagjoin.data.type.ColumnType;

class SortKeyEncoderTest {
  private static ColumnType type(String name) {
    return ColumnType.parse(name).orElseThrow();
  }

  private static SortKey pointOf(SortKeyEncoder axis, ColumnType type, String text) {
    Row value = Row.of(List.of(text));
    SortKey point = new SortKey();
    assertThat(axis.readerOf(type).read(value.bytes(), 0, value.end() - 1, point))
        .as(text)
        .isTrue();
    return point;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          integer       | -9223372036854775808 < -10 < -9 < -0 = 0 = 00 < 9 < 10 = 1e1 = 10.0 < 9223372036854775807
          decimal(38,9) | -99999999999999999999999999999 < -1.5 = 1.50- < -0.000000001 < 0 < .5 < 18446744073.709551616
          double        | -Infinity < -1e300 < -0.1 < -0.0 = 0 < 0.1 < 9007199254740992 < 1e300 < Infinity < NaN
          date          | 0001-01-01 < 1969-12-31 < 2024-2-29 = 29 Feb 2024 < 2024-03-01 < 9999-12-31
          timestamp     | 1969-12-31 23:59:59.5 < 1970-01-01 = 1970-01-01T01:00+01:00 < 1970-01-01 00:00:00.000001
          """)
  void pointsSortAsTheValuesDo(String name, String order) {
    SortKeyEncoder axis = SortKeyEncoder.of(List.of(type(name)));
    SortKey last = new SortKey().setLeast();
    for (String equal : order.split(" < ", -1)) {
      List<SortKey> points =
          Arrays.stream(equal.split(" = ", -1))
              .map(text -> pointOf(axis, type(name), text))
              .toList();

      assertThat(points).as(equal).allMatch(points.get(0)::isAt).allMatch(last::isBefore);
      last = points.get(0);
    }
  }

  @Test
  void integerThatNoDoubleHoldsLiesBetweenTwo() {
    SortKeyEncoder axis = SortKeyEncoder.of(List.of(type("integer"), type("double")));
    SortKey odd = pointOf(axis, type("integer"), "9007199254740993");

    assertThat(pointOf(axis, type("double"), "9007199254740992").isBefore(odd)).isTrue();
    assertThat(odd.isBefore(pointOf(axis, type("double"), "9007199254740994"))).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "double, 0.1, 0.7, 0.8",
    "integer, -3, 4.9, 1",
    "decimal, 18446744073, 1, 18446744074",
    "date, 2024-02-28, 172800, 2024-03-01"
  })
  void addingIsExactInTheDigitsThatAreWritten(
      String name, String from, BigDecimal amount, String to) {
    SortKeyEncoder axis = SortKeyEncoder.of(List.of(type(name)));
    SortKey point = pointOf(axis, type(name), from);

    axis.adding(amount).accept(point);

    assertThat(point.isAt(pointOf(axis, type(name), to))).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "date | 2024-02-29",
        "timestamp | 1900-02-28 23:59:59.25",
        "timestamp | 2026-12-31T00:00:00",
        "integer | -922337203685477580",
        "decimal(5,2) | -999.90",
        "decimal(3,3) | 0.125",
        "decimal | 123456789.5"
      })
  void textAndBinaryCellsHaveOneSortKey(String name, String sample) {
    ColumnType type = type(name);
    SortKeyEncoder axis = SortKeyEncoder.of(List.of(type));
    Random random = new Random(1);
    String characters = "01234567890123456789-.:/ Té";
    int taken = 0;
    for (int round = 0; round < 20_000; round++) {
      StringBuilder text = new StringBuilder(sample);
      for (int edit = random.nextInt(4); edit > 0; edit--) {
        int at = random.nextInt(text.length());
        text.replace(
            at,
            at + (random.nextInt(8) == 0 ? random.nextInt(3) : 1),
            "" + characters.charAt(random.nextInt(characters.length())));
      }
      Bytes written = Bytes.of(text.toString());
      ValueCodec codec = ValueCodec.of(type);
      if (codec.parse(written.array(), 0, written.length())) {
        taken++;
        Bytes cell = new Bytes();
        SortKey ofCell = new SortKey();
        codec.write(cell);
        assertThat(axis.readerOf(type).read(cell.array(), 0, cell.length(), ofCell)).isTrue();
        assertThat(pointOf(axis, type, text.toString()).isAt(ofCell)).as("%s", text).isTrue();
      }
    }

    assertThat(taken).isGreaterThan(4000);
  }
}
