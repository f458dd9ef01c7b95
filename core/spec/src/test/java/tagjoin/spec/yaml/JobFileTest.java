package tagjoin.spec.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.key.How;
import tagjoin.data.text.Notation;
import tagjoin.spec.JobFingerprints;
import tagjoin.spec.JobSpec;
import tagjoin.spec.KeySpec;
import tagjoin.spec.NameValues;
import tagjoin.spec.TableSpec;
import tagjoin.storage.Storage;

class JobFileTest {
  private static final String JOB =
      """
      params: {day: 010}
      tables:
        a:
          path: in/${day}.csv
          nulls: [NULL, no]
        b: {path: b.csv}
      from: a
      joins:
        - table: b
          on: [x=y:number]
      output: {path: out}
      """;

  @TempDir Path folder;

  private JobSpec read(String text, Map<String, String> params) throws IOException {
    Files.writeString(folder.resolve("job.yaml"), text);
    return JobFile.read("job.yaml", Storage.local(folder.resolve("job.yaml")), new Configuration())
        .toJob(Storage.local(folder), params, null);
  }

  @Test
  void textIsTakenAsWritten() throws IOException {
    TableSpec table = read("\uFEFF" + JOB.replace("\n", "\r\n"), Map.of()).tables().get(0);

    assertThat(table.paths().get(0).written()).isEqualTo("in/010.csv");
    assertThat(table.settings().nulls()).containsExactly("NULL", "no");
    assertThat(read(JOB, Map.of("day", "${day}$1\\")).tables().get(0).paths().get(0).written())
        .isEqualTo("in/${day}$1\\.csv");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          nulls:      | nuls:                                   | job.yaml:5: 'nuls' is not a setting of 'a'. Did you mean 'nulls'?
          nulls:      | path:                                   | job.yaml:5: 'path' is given twice
          :number     | :numbr                                  | job.yaml:10: "numbr" is not a known way to compare. Did you mean 'number'?
          table: b    | table: bb                               | job.yaml:9: There is no table 'bb'
          table: b    | table: a                                | job.yaml:9: Table 'a' is used twice
          /${day}     | /${dya}                                 | job.yaml:4: ${dya} has no value. Did you mean 'day'?
          x=y:number  | {left: x, left_pattern: dd/MM/yyyy}     | job.yaml:10: 'left_pattern' has no effect without how: date
          x=y:number  | {left: x, how: date, left_pattern: dd-MMM-yy} | job.yaml:10: "dd-MMM-yy" has a two-digit year
          x=y:number  | {left: x, how: date, first_year: 1950}  | job.yaml:10: 'first_year' has no effect without a pattern that has yy
          b.csv       | b.csv, escape: '\\', quote: none         | job.yaml:6: escape: '\\' applies only inside quotes
          path: out   | path: out, format: parquet, header: no  | job.yaml:11: 'header' is for CSV
          path: b.csv | path: b.csv, checks: {max_rejected: -1} | job.yaml:6: 'max_rejected' takes a count
          path: b.csv | path: b.csv, encoding: utf-88           | Did you mean 'UTF-8'?
          {path: b    | {path: ${day}                           | job.yaml:6: This is not valid YAML
          b: {path    | ../b: {path                             | job.yaml:6: "../b" cannot name a table
          """)
  void wrongSettingIsRefusedByLine(String right, String wrong, String message) {
    assertThatThrownBy(() -> read(JOB.replace(right, wrong), Map.of()))
        .isInstanceOfSatisfying(
            TagjoinException.class, e -> assertThat(e.exit()).isEqualTo(ExitCode.WRONG_JOB))
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"*s3cret", "!s3cret!x y"})
  void passwordThatYamlTakesForANameIsNotPrinted(String password) {
    assertThatThrownBy(() -> read(JOB + "password: " + password + "\n", Map.of()))
        .hasMessageContaining("job.yaml:12: This is not valid YAML")
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void misspeltOrEmptyParameterDoesNotFallBackOnTheDefault() {
    assertThatThrownBy(() -> read(JOB, Map.of("dya", "1")))
        .hasMessageContaining("Did you mean 'day'?");
    assertThatThrownBy(() -> read(JOB, Map.of("day", "")))
        .hasMessageContaining("${day} has no value");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"id", "a b", "a, b", "a=b", "10:30", "#1", "[x]", "say \"x\"", "- a", "*"})
  void suggestedKeyReadsBackAsItself(String name) throws IOException {
    KeySpec key =
        new KeySpec(
            new KeySpec.KeyColumn(name, Notation.PLAIN, null),
            new KeySpec.KeyColumn("y", Notation.PLAIN, null),
            null,
            null,
            new FileLine("", 0));
    KeySpec read =
        read(JOB.replace("x=y:number", key.asYaml(How.DATE)), Map.of()).joins().get(0).on().get(0);

    assertThat(List.of(read.left().name(), read.right().name(), read.how()))
        .containsExactly(name, "y", How.DATE);
  }

  @Test
  void pairsSurviveOoziesProperties() {
    Map<String, String> pairs = Map.of("a b", "x&y <z> ${user.name} 100% a+b =", "é", "");

    assertThat(NameValues.encode(pairs)).doesNotContain("&", "<", "${");
    assertThat(NameValues.decode("params", NameValues.encode(pairs))).isEqualTo(pairs);
    assertThatThrownBy(() -> NameValues.decode("params", "day=a b"))
        .hasMessageContainingAll("'params'", "%20");
  }

  @Test
  void nestingThatWouldOverflowTheStackIsRefused() {
    assertThatThrownBy(() -> read("name: " + "[".repeat(5000) + "]".repeat(5000), Map.of()))
        .hasMessageContaining("job.yaml:1: Lists and mappings are nested more than 50 deep");
  }

  @Test
  void fingerprintIsThatOfFormat1SoItsOutputsStayUpToDate() throws IOException {
    String job =
        """
        {name: stored, tables: {l: {path: l.csv, columns: [k, v], nulls: [NA], types: {k: integer, v: "decimal(5,2)"}, skip_rows: [Total], delimiter: ";"}, r: {path: r.csv, format: csv}}, from: l, joins: [{table: r, on: k}], output: {path: out, select: [v]}}
        """;

    assertThat(JobFingerprints.ofSettings(read(job, Map.of()), "inputs"))
        .isEqualTo("2a250cf8615a8079540672d273da9ba3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          path: []                                                      | 'path' is empty
          path: a, footer: ['{total}']                                  | "{total}" means nothing
          path: a, footer: [{rows}]                                     | Put it in quotes
          path: a, format: jsonl, delimiter: x                          | has no meaning for format: jsonl
          path: a, format: csv, sheet: x                                | has no meaning for format: csv
          path: a, types: {x: {type: integer, pattern: dd/MM/yyyy}}     | is for a date or a timestamp
          path: a, types: {x: {type: date, decimal: ','}}               | is for a number
          path: a, types: {x: {type: date, pattern: dd/MM/yy}}          | first_year
          path: a, types: {x: {type: timestamp, pattern: 'd/M/y hh:mm'}} | would lose the time of day
          path: a, types: {x: {type: timestamp, pattern: 'd/M/y HH:MM'}} | would lose the time of day
          """)
  void tableSettingThatCannotWorkIsRefused(String settings, String message) {
    String job =
        "{tables: {a: {"
            + settings
            + "}, b: {path: b}}, from: a, joins: [{table: b, on: k}], output: {path: out}}";

    assertThatThrownBy(() -> read(job, Map.of())).hasMessageContaining(message);
  }
}
