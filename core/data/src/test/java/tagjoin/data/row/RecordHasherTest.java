package tagjoin.data.row;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordHasherTest {
  private static long hash(String header, String... values) {
    return new RecordHasher(List.of(header.split(","))).hash(Row.of(Arrays.asList(values)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "12.50|12.5",
        "12,50|12.5",
        "00922|922",
        "-0.50|-.5",
        "100.00|100",
        "2.50000005E7|25000000.5",
        "5e-05|0.00005",
        "1,234,567.50|1234567.5",
        "1.234,5|1234.5",
        "0.00|0",
        "TRUE|true",
        "False|false",
        "|''"
      })
  void spellingsOfOneValueHaveOneHash(String one, String other) {
    assertThat(hash("k,v", "1", one)).isEqualTo(hash("k,v", "1", other));
  }

  @Test
  void otherValuesDiffer() {
    assertThat(
            Stream.of(
                    null,
                    "0",
                    "1",
                    "10",
                    "100",
                    "-1",
                    "1.1",
                    "1.01",
                    "11",
                    "0.1",
                    "0.01",
                    "1e",
                    "-",
                    ".",
                    "192.168.100.1",
                    "192.168.100.10",
                    "a",
                    "A",
                    "truer",
                    "true",
                    "false",
                    "10.0.0.1",
                    "10.0.0.10",
                    "v1.1",
                    "v1.10",
                    "2026-01-02",
                    "2026-02-01")
                .map(value -> hash("v", value)))
        .doesNotHaveDuplicates();
  }

  @Test
  void valueCountsWithItsColumnWhereverThatStands() {
    assertThat(hash("debit,credit", "1", "2"))
        .isEqualTo(hash("Credit,Debit,note", "2", "1", null))
        .isNotEqualTo(hash("debit,credit", "2", "1"));
  }
}
