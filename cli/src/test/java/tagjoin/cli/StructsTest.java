package tagjoin.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StructsTest {
  /** Each level is null in some rows, and the rows fill several pages and row groups. */
  private static final String ROWS =
      "select i k, case when i % 2 = 0 then {id: case when i % 3 > 0 then i end, tags: [i], \"at\":"
          + " case when i % 5 > 0 then {zip: case when i % 7 > 0 then 'z' || i % 11 end} end} end c"
          + " from range(5000) t(i)";

  @TempDir Path folder;
  private Desk desk;

  @BeforeEach
  void putRightTable() throws IOException {
    desk = new Desk(folder).put("r.csv", "k,name\n2,two\n");
  }

  private Desk job(String path, String right, String output) throws IOException {
    return desk.put(
        "job.yaml",
        "{tables: {a: {path: %s}, %s: {path: r.csv}}, from: a, joins: [{table: %s, type: left, on: k}], output: {path: out, %s}}"
            .formatted(path, right, right, output));
  }

  @ParameterizedTest
  @CsvSource({
    "l.parquet,'(row_group_size 2048)',csv",
    "l.parquet,(parquet_version v2),parquet",
    "l.jsonl,'',csv"
  })
  void fieldsHaveTheValuesThatSqlGives(String file, String options, String format)
      throws IOException, SQLException {
    try (Duck duck = new Duck()) {
      duck.execute("copy (" + ROWS + ") to '" + desk.path(file) + "' " + options);
      job(file, "b", "format: " + format + ", select: [k, c.id as id, c.at.zip as zip]")
          .run()
          .exits(0)
          .neverSays("Warning");
      String text = "select concat(k, '|', id, '|', zip) from ";
      assertThat(duck.query(text + "'" + desk.path("out/part-*") + "." + format + "'"))
          .containsExactlyInAnyOrderElementsOf(
              duck.query(text + "(select k, c.id, c.\"at\".zip from (" + ROWS + "))"));
    }
    job(file, "b", "").run("--replace").exits(2).says("'a.c.tags' is nested");
  }

  @Test
  void jsonFieldThatComesLateIsNotLostUnlessItsStructIsUnused() throws IOException {
    desk.put(
        "l.jsonl",
        "{\"k\":2,\"c\":{\"id\":1}}\n".repeat(1000) + "{\"k\":2,\"c\":{\"id\":1,\"late\":5}}\n");
    job("l.jsonl", "b", "").run().exits(3).says("l.jsonl:1001", "c.late");
    job("l.jsonl", "b", "select: [c.id]").run().exits(0).says("c.late", "was left out");
    job("l.jsonl", "b", "select: [name]").run("--replace").exits(0).neverSays("c.late");
  }

  @Test
  void jsonObjectWithEverNewNamesIsAMap() throws IOException {
    desk.put(
        "l.jsonl",
        IntStream.range(0, 600)
            .mapToObj(i -> "{\"k\":2,\"m\":{\"a%d\":1,\"b%d\":2}}\n".formatted(i, i))
            .collect(joining()));
    job("l.jsonl", "b", "").run().exits(2).says("'a.m' is nested");
  }

  @Test
  void structWhoseFieldWouldTakeAColumnsNameStaysWhole() throws IOException, SQLException {
    try (Duck duck = new Duck()) {
      duck.execute("copy (select 2 k, {id: 1} c, 7 \"c.id\") to '" + desk.path("l.parquet") + "'");
    }
    job("l.parquet", "b", "select: [c.id]").run().exits(0);
    assertThat(desk.lines("out")).containsExactly("7");
  }

  @Test
  void nameThatMayMeanAFieldOrATablesColumnIsRefused() throws IOException {
    desk.put("l.jsonl", "{\"k\":2,\"c\":{\"name\":\"field\"}}\n");
    job("l.jsonl", "c", "select: [c.name]")
        .run()
        .exits(2)
        .says("both a struct's field in table 'a' and a column of table 'c'", "a.c.name");
    job("l.jsonl", "c", "select: [a.c.name, name]").run().exits(0);
    assertThat(desk.lines("out")).containsExactly("field,two");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 1000})
  void jsonFieldThatIsAValueHereAndAnObjectThereIsNeverTakenForNull(int values) throws IOException {
    desk.put("l.jsonl", "{\"k\":2,\"c\":5}\n".repeat(values) + "{\"k\":2,\"c\":{\"id\":1}}\n");
    job("l.jsonl", "b", "select: [k, c]").run().exits(values == 1 ? 2 : 3).says("is nested");
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "{}", "{\"at\":null}", "5", "[]"})
  void structKeepsItsValuesWhateverAnotherFileHasInItsPlace(String other) throws IOException {
    String struct = "{\"k\":2,\"c\":{\"id\":7,\"at\":{\"zip\":\"0150\"}}}\n";
    desk.put("in/a.jsonl", "{\"k\":1,\"c\":" + other + "}\n").put("in/b.jsonl", struct);

    job("in", "b", "select: [k, c.id, c.at.zip]").run().exits(0);

    assertThat(desk.lines("out")).containsExactlyInAnyOrder("1,,", "2,7,0150");
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "{}", "{\"at\":null}"})
  void structThatIsNullInOneFileGivesTheSameColumnsAsInOneLine(String other) throws IOException {
    desk.put(
            "in/a.jsonl",
            ("{\"k\":1,\"c\":" + other + "}\n").repeat(1000)
                + "{\"k\":2,\"c\":{\"at\":{\"zip\":\"late\"}}}\n")
        .put("in/b.jsonl", "{\"k\":2,\"c\":{\"at\":{\"zip\":\"0150\"}}}\n");

    job("in", "b", "").run().exits(0).neverSays("Warning");

    assertThat(desk.lines("out")).hasSize(1002).containsOnly("1,,", "2,late,two", "2,0150,two");
  }

  @Test
  void structThatIsNullInTheFirstLinesGetsAdviceThatKeepsItsRows() throws IOException {
    desk.put(
        "l.jsonl",
        "{\"k\":1,\"c\":null}\n".repeat(1000) + "{\"k\":2,\"c\":{\"id\":7,\"zip\":8}}\n");

    job("l.jsonl", "b", "select: [c.id]")
        .run()
        .exits(2)
        .says("only null there", "under its 'columns'");
    job("l.jsonl", "b", "")
        .run()
        .exits(3)
        .says("l.jsonl:1001", "'columns'")
        .neverSays("max_rejected: 1");
    Desk.tagjoin("join", desk.path("l.jsonl"), desk.path("r.csv"), "--on", "k")
        .exits(3)
        .says("tables.left.columns=", "[k, c.id, c.zip]");
    job("l.jsonl, columns: [k, c.id, c.zip]", "b", "").run().exits(0);

    assertThat(desk.lines("out")).hasSize(1001).containsOnly("1,,,", "2,7,8,two");
  }

  @Test
  void emptyJsonObjectRejectsNoLine() throws IOException {
    desk.put("l.jsonl", "{\"k\":2,\"c\":{\"id\":1,\"more\":{}},\"none\":{}}\n{\"k\":2,\"c\":{}}\n");
    job("l.jsonl", "b", "select: [k, c.id]").run().exits(0).neverSays("Warning");
    assertThat(desk.lines("out")).containsExactlyInAnyOrder("2,1", "2,");
    job("l.jsonl", "b", "select: [none]").run("--replace").exits(2).says("'a.none' is nested");
  }

  @Test
  void jsonObjectWhoseFieldWouldTakeAColumnsNameStaysWhole() throws IOException {
    desk.put("l.jsonl", "{\"k\":2,\"c\":{\"id\":1},\"c.id\":7}\n");
    job("l.jsonl", "b", "select: [c.id]").run().exits(0);
    assertThat(desk.lines("out")).containsExactly("7");
  }

  @Test
  void messageSaysWhatIsAStructAndWhatIsNone() throws IOException {
    desk.put("l.jsonl", "{\"k\":2,\"c\":{\"id\":1},\"d\":{\"id\":1}}\n{\"k\":2,\"d\":\"\"}\n");
    job("l.jsonl", "b", "select: [c]").run().exits(2).says("name its fields: 'c.id'");
    job("l.jsonl", "b", "select: [d.id]").run().exits(2).says("'d' is one column, and no struct");
  }
}
