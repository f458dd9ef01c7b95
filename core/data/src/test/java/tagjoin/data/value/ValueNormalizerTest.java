package tagjoin.data.value;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ComparisonRule;
import tagjoin.data.type.MergedType;

class ValueNormalizerTest {
  private static String normalize(ComparisonRule rule, ColumnType own, String text) {
    return ValueNormalizer.of(rule, own).normalize(text);
  }

  private static ColumnType type(String name) {
    return switch (name) {
      case "float" -> ColumnType.of(ColumnType.Kind.FLOAT);
      case "int32" -> new ColumnType(ColumnType.Kind.INTEGER, 32, 0);
      case "uint64" -> new ColumnType(ColumnType.Kind.UNSIGNED, 64, 0);
      case "millis" -> new ColumnType(ColumnType.Kind.TIMESTAMP, 0, 3);
      case "nanos" -> new ColumnType(ColumnType.Kind.TIMESTAMP, 0, 9);
      case "utc" -> new ColumnType(ColumnType.Kind.UTC_TIMESTAMP, 0, 6);
      default -> ColumnType.parse(name).orElseThrow();
    };
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          double    | 0.29999999999999999  | double        | 0.3                    | true
          double    | -0.0                 | integer       | 0                      | true
          double    | NaN                  | float         | nan                    | true
          double    | inf                  | float         | Infinity               | true
          double    | inf                  | double        | -inf                   | false
          float     | 4.000001E7           | integer       | 40000008               | true
          float     | 4.000001E7           | integer       | 40000010               | false
          double    | 1.152921504606847E18 | integer       | 1152921504606846976    | true
          double    | 1.152921504606847E18 | integer       | 1152921504606847000    | false
          double    | 9007199254740992     | integer       | 9007199254740993       | false
          double    | 1.8446744073709552E19| uint64        | 18446744073709551615   | false
          double    | 9007199254740992     | decimal(20,0) | 9007199254740993       | true
          float     | 1.1                  | double        | 1.1                    | false
          float     | 1.1                  | double        | 1.100000023841858      | true
          float     | 1.1                  | decimal(5,2)  | 1.10                   | true
          integer   | 005                  | decimal(5,2)  | 5.00                   | true
          boolean   | yes                  | boolean       | T                      | true
          boolean   | no                   | integer       | 0                      | true
          date      | 31 Jan 2026          | timestamp     | 2026-01-31 00:00       | true
          date      | 2026-01-31           | nanos         | 2026-01-31 00:00:00.000000001 | false
          date      | +10000-01-01         | millis        | +10000-01-01 00:00:00  | true
          timestamp | 2026-01-31T02:00+02  | utc           | 2026-01-31 00:00:00Z   | true
          """)
  void valuesAreEqualByValue(
      String leftType, String left, String rightType, String right, boolean equal) {
    ComparisonRule rule = ComparisonRule.between(type(leftType), type(rightType));

    assertThat(rule).isEqualTo(ComparisonRule.between(type(rightType), type(leftType)));
    assertThat(
            normalize(rule, type(leftType), left).equals(normalize(rule, type(rightType), right)))
        .isEqualTo(equal);
  }

  @Test
  void floatsAndIntegersHaveOneFormExactlyWhenTheyAreOneNumber() {
    Random random = new Random(1);
    for (int round = 0; round < 20_000; round++) {
      long integer = random.nextLong() >> random.nextInt(64);
      double near = random.nextBoolean() ? (double) integer : Math.nextUp((double) integer);
      float single = (float) near;
      String form =
          normalize(ComparisonRule.DOUBLES, type("double"), NumberOutput.toString(near, true));

      assertThat(form.equals(normalize(ComparisonRule.DOUBLES, type("integer"), "" + integer)))
          .isEqualTo(new BigDecimal(near).compareTo(BigDecimal.valueOf(integer)) == 0);
      assertThat(
              form.equals(
                  normalize(
                      ComparisonRule.DOUBLES, type("float"), NumberOutput.toString(single, true))))
          .isEqualTo(single == near);
      assertThat(
              normalize(ComparisonRule.FLOATS, type("float"), NumberOutput.toString(single, true))
                  .equals("" + integer))
          .isEqualTo(new BigDecimal(single).compareTo(BigDecimal.valueOf(integer)) == 0);
    }
  }

  @Test
  void floatsPrintTheirShortestDigitsWhereJava17DoesNot() {
    assertThat(
            Stream.of("2e23", "1e23", "5", "0.002")
                .map(text -> ValueCodec.canonical(type("double"), text)))
        .containsExactly("2.0E23", "1.0E23", "5.0", "0.002");
    assertThat(ValueCodec.canonical(type("float"), "40000008")).isEqualTo("4.000001E7");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
              integer | 007         | decimal(5,2) | 1.5         | decimal(22,2)     | 7.00              | 1.50
              int32   | 1           | integer      | +2          | integer           | 1                 | 2
              double  | 1.2345678E7 | int32        | 5           | double            | 12345678          | 5
              double  | 1.2345678E7 | integer      | 9007199254740993 | string of numbers | 12345678     | 9007199254740993
              double  | NaN         | decimal(38,20) | 0.10000000000000000001 | string of numbers | NaN | 0.10000000000000000001
              float   | 1.1         | double       | 5           | double            | 1.100000023841858 | 5.0
              float   | 1.1         | int32        | 5           | double            | 1.100000023841858 | 5
          date    | 31 Jan 2026 | date         | 2026/2/1    | date              | 2026-01-31        | 2026-02-01
              date    | 2026-01-31  | utc          | 2026-01-31 10:00:00Z | utc_timestamp | 2026-01-31 00:00:00Z | 2026-01-31 10:00:00Z
              millis  | 2026-01-31 10:00 | timestamp | 2026-01-31T12:00+01 | timestamp | 2026-01-31 10:00:00 | 2026-01-31 11:00:00
              timestamp | 9999-12-31 | nanos       | 2026-01-31 00:00:00.000000001 | string of dates and times | 9999-12-31 00:00:00 | 2026-01-31 00:00:00.000000001
          """)
  void mergedKeyHoldsBothSidesInOneNotation(
      String leftType,
      String left,
      String rightType,
      String right,
      String name,
      String leftSpelt,
      String rightSpelt) {
    MergedType merged = new MergedType(type(leftType), type(rightType));

    assertThat(merged.type())
        .hasToString(name)
        .isEqualTo(new MergedType(type(rightType), type(leftType)).type());
    assertThat(
            List.of(
                MergedSpelling.of(type(leftType), type(rightType)).normalize(left),
                MergedSpelling.of(type(rightType), type(leftType)).normalize(right)))
        .containsExactly(leftSpelt, rightSpelt);
  }

  @Test
  void typesThatDifferHaveDifferentNames() {
    assertThat(
            Stream.of("millis", "timestamp", "nanos", "utc", "int32", "integer", "uint64")
                .map(name -> type(name).toString()))
        .doesNotHaveDuplicates();
  }
}
