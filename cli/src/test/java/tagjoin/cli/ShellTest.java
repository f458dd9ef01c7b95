package tagjoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code join} and {@code diff} as one line of shell. */
class ShellTest {
  private static final Pattern OPTION = Pattern.compile("--(?:set|on) (?:\\\\.|[^\\s']|'[^']*')+");

  @TempDir Path folder;
  private Desk desk;

  @BeforeEach
  void open() throws IOException {
    desk = new Desk(folder).put("l.csv", "k,v\n1,a\n2,b\n").put("r.csv", "k,w\n1,p\n2,q\n");
  }

  /** A real shell splits {@code options} into words. */
  private Desk.Result run(String command, String options) throws IOException {
    Process shell =
        new ProcessBuilder(
                "sh",
                "-c",
                "printf '%s\\0' " + command + " \"$0/l.csv\" \"$0/r.csv\" " + options,
                folder.toString())
            .start();
    return Desk.tagjoin(
        (Object[]) new String(shell.getInputStream().readAllBytes(), UTF_8).split("\0", 0));
  }

  private static String firstOption(Desk.Result result) {
    return OPTION
        .matcher(result.err())
        .results()
        .findFirst()
        .orElseThrow(() -> new AssertionError(result.err()))
        .group();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          k,v/1,a/2,b,c                      | k,w/1,p/2,q                 | --on k      | 1,a,p
          k,v/1,a                            | k,w/1,p/2,q,r               | --on k      | 1,a,p
          k,v/x,a                            | k,w/X,p                     | --on k      | x,a,p
          k,v/1,a                            | k,w/1,"p                    | --on k      | 1,a,\"""p"
          k,v/1,"a \\" b"/2,"c"               | k,w/1,p                     | --on k      | 1,"a "" b",p
          k,v/1,10/2,20/3,30/Total,60        | k,w/1,p                     | --on k      | 1,10,p
          k,v/1,a                            | k,w,x/it's,kg,m/1,2,3/2,3,4 | --on k      | 1,a,2,3
          k,v/31.01.2026,a                   | k,w/2026-01-31,p            | --on k:date | 31.01.2026,a,p
          k,v/1,a                            | k,w/1,p                     | ``          | 1,a,p
          "a,b",v/1,a                        | "a,b",w/1,p                 | ``          | 1,a,p
          """)
  void firstAdviceWorksWhenPastedOntoTheLine(String left, String right, String options, String row)
      throws IOException {
    desk.put("l.csv", left.replace('/', '\n') + "\n").put("r.csv", right.replace('/', '\n') + "\n");
    Desk.Result first = run("join", options).neverSays("TABLE", "give the table");
    assertThat(first.out()).doesNotContain(row);

    assertThat(run("join", options + " " + firstOption(first)).exits(0).out().lines().skip(1))
        .containsExactly(row);
  }

  @Test
  void adviceOnAFileThatIsNotUtf8NamesItsOwnTable() throws IOException {
    Files.writeString(desk.path("r.csv"), "k,w\n1,é\n", StandardCharsets.ISO_8859_1);

    assertThat(run("join", "--on k " + firstOption(run("join", "--on k").exits(3))).exits(0).out())
        .isEqualTo("k,v,w\n1,a,é\n");
  }

  @Test
  void settingsAreMergedInOrderAndPrintedAsAJobThatGivesTheSame() throws IOException {
    desk.put("l.csv", "k;v.x\n1;7\n");
    String options =
        "--on k --select 'v.x as v,w' --set tables.left.delimiter=';' --set"
            + " 'tables.left.types={v.x: integer}' --set tables.left.types.k=integer --out"
            + " \"$0/out\"";

    String job = run("join", options + " --print-job").exits(0).out();
    desk.put("job.yaml", job).run().exits(0);

    assertThat(job).contains("    types: {v.x: integer, k: integer}\n");
    assertThat(desk.lines("out")).containsExactly("7,p");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          --set nothing                          | PATH=VALUE
          --set joins.1.on=k                     | is not a setting that --set can change
          --set output.path=x                    | path, use --out
          --out "$0/x.csv" --report "$0/x.csv"   | the output itself
          --set tables.left.skip_line=2          | Did you mean 'skip_lines'
          --set 'tables.left.nulls=[a'           | not valid YAML
          --set 'tables.left.nulls=[&a [*a]]'    | nested
          --set output.format=parquet            | choose the format with --format
          --format parquet --out "$0/x.csv"      | Change one
          --format xlsx --out "$0/x"             | one file
          --out "$0/none/x.csv"                  | a folder that does not exist
          --out "$0/l.csv"                       | add --replace
          --out "$0/l.csv" --replace             | one of the inputs
          """)
  void wrongOptionIsRefusedAndLeavesEveryFileAlone(String options, String message)
      throws IOException {
    run("join", "--on k " + options).exits(2).says(message);

    assertThat(desk.files("")).containsExactly(desk.path("l.csv"), desk.path("r.csv"));
    assertThat(desk.path("l.csv")).hasContent("k,v\n1,a\n2,b\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv", "parquet", "xlsx"})
  void oneFileHasTheRowsOfEveryPartAndIsKeptByABlockedRun(String format) throws IOException {
    desk.put("l.csv", "k,v\n1,a\n2,\"b,\t\"\n3,c\n4,d\n").put("r.csv", "k,w\n1,p\n2,q\n3,r\n4,s\n");
    Path file = desk.path("x." + format);
    String options = "--on k -D mapreduce.job.reduces=3 --out " + file;

    run("join", options).exits(0).says("Wrote 4 rows");
    run("join", options + " --replace --set tables.left.checks.min_rows=5").exits(3);

    assertThat(desk.files("")).containsExactly(desk.path("l.csv"), desk.path("r.csv"), file);
    desk.put("wanted.csv", "w,k,v\ns,4,d\nr,3,c\nq,2,\"b,\t\"\np,1,a\n");
    Desk.tagjoin("diff", file, desk.path("wanted.csv"), "--on", "k", "--fail")
        .exits(0)
        .says("No differences.");
  }

  @Test
  void oneParquetFileKeepsItsTypesForOtherReaders() throws Exception {
    run(
            "join",
            "--on k -D mapreduce.job.reduces=3 --set tables.left.types.k=integer --out"
                + " \"$0/x.parquet\"")
        .exits(0);

    try (Duck duck = new Duck()) {
      assertThat(
              duck.query(
                  "select concat(typeof(k), k, v, w) from '"
                      + desk.path("x.parquet")
                      + "' order by k"))
          .containsExactly("BIGINT1ap", "BIGINT2bq");
    }
  }

  @Test
  void diffPrintsEachRemovedAndAddedRowAndEachChangedCell() throws IOException {
    desk.put("l.csv", "id,y,price,note,at\n1,a,1.00,x,1\n2,a,2,,1\n3,a,3,z,1\n")
        .put("r.csv", "at,note,price,y,no\n2,x,1.01,a,1\n2,\"y,\",9,a,2\n2,z,3,b,3\n");

    Desk.Result result = run("diff", "--on id=no,y --except at --within price=0.01").exits(0);

    assertThat(result.says("1 removed, 1 added, 1 changed.").out())
        .isEqualTo(
            """
            _change,id,y,_column,_old,_new
            removed,3,a,,,
            added,3,b,,,
            changed,2,a,price,2,9
            changed,2,a,note,,"y,"
            """);
  }

  @Test
  void diffFailsOnAColumnThatOneSideLacksUnlessItIsExcepted() throws IOException {
    run("diff", "--on k --fail")
        .exits(3)
        .says("Only 'left' has the column 'v'", "Columns: 1 removed, 1 added.");
    run("diff", "--on k --fail --except v,w").exits(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          k,a,b,c/1,x,1,p          | k,a,b,c/1,X,2,q         | --within b=1 --except c
          k,n/1,1234/2,1500        | k,n/1,"1,234"/2,"1,500" | ''
          k;n/1;1,50/2;1.000,25    | k,n/1,1.5/2,1000.25     | ''
          k,n/1,1.00/2,2.00        | k;n/1;1,00/2;2,01       | --within n=0.01
          k,amount/1,5             | k,paid/1,5              | ''
          {"k":1,"o":{},"l":[1]}   | {"k":1,"o":{},"l":[2]}  | ''
          """)
  void diffsAdviceLeavesNoDifferenceAndKeepsTheOtherOptions(String left, String right, String more)
      throws IOException {
    desk.put("l.csv", left.replace('/', '\n')).put("r.csv", right.replace('/', '\n'));
    String options = "--on k --fail " + more + " ";

    run("diff", options + firstOption(run("diff", options))).exits(0).says("No differences");
  }

  @Test
  void withinAddsToColumnsThatSetListsAndNullsAddUp() throws IOException {
    desk.put("l.csv", "k,a,b\n1,NA,1\n2,-,1\n").put("r.csv", "k,a,b\n1,,\"1,5\"\n2,,1\n");

    run(
            "diff",
            "--on k --fail --within b=0.5 --set 'joins.0.compare.columns=[{left: b, how: number,"
                + " right_decimal: \",\"}]' --set tables.left.nulls=NA --set"
                + " 'tables.left.nulls=[\"-\"]'")
        .exits(0);
  }

  @Test
  void diffFailsOnARowThatItCouldNotRead() throws IOException {
    desk.put("r.csv", "k,v\n1,a\n2,b\n3,c,d\n");

    run("diff", "--on k --fail --set tables.right.checks.max_rejected=1")
        .exits(3)
        .says("1 rejected and so not compared");
    run("diff", "--on k --set output.header=false").exits(2).says("has no effect");
  }

  @Test
  void replacedFileKeepsItsPermissions() throws IOException {
    Path file = desk.put("x.csv", "old").path("x.csv");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));

    run("join", "--on k --select w --replace --out " + file).exits(0);

    assertThat(file).hasContent("w\np\nq\n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-r-----");
  }

  @Test
  void diffToAFolderKeepsTheRowsThatAreNotTheSame() throws IOException {
    desk.put("r.csv", "k,v\n1,a\n2,c\n3,d\n");

    run("diff", "--on k --out \"$0/out\"").exits(0);

    assertThat(desk.lines("out")).containsExactly("different,2,b,c", "right_only,3,,d");
    run("diff", "--on k --out \"$0/out\" --fail").exits(3).says("up to date", "1 added, 1 changed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          join | id,r_id,amount/1,7,1.5/2,7,2.5/3,8,3.5  | id,name/7,x/8,y/1,z                  | --on r_id=id
          join | name,iso/a,DE/b,DE/c,FR/d,FR/e,FR       | name,code/a,DE/x,FR/y,IT/z,ES/w,PL    | --on iso=code
          diff | name,code,n/a,1,1/b,2,1                 | n,code,name/1,2,b/1,1,a              | --on code
          diff | c,y,gdp/a,1,1.5/a,2,2.5/b,1,3.5/b,2,4.5 | c,y,gdp/a,1,1.5/a,2,2.5/b,1,3.5/b,2,9.5 | --on c,y
          """)
  void missingKeyIsSuggestedAndNeverUsed(
      String command, String left, String right, String likeliest) throws IOException {
    desk.put("l.csv", left.replace('/', '\n')).put("r.csv", right.replace('/', '\n'));

    Desk.Result result = run(command, "").exits(2);

    assertThat(firstOption(result)).isEqualTo(likeliest);
    assertThat(result.out()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          K5,x5/    | K5,y/          | 0 | false | 0 removed, 0 added, 1 changed
          K5,x5/    | K5,x5/K5,x5/   | 0 | false | 0 removed, 1 added, 0 changed
          K5,x5/    | k5,x5/         | 0 | true  | 1 row would match with --set joins.0.on='[k:ignore-case]'
          """)
  void largeDiffIsProvedByKeyOnlyIfThereIsSomethingToExplain(
      String row, String changed, int exit, boolean byKey, String message) throws IOException {
    String table =
        IntStream.range(0, 60_000)
            .mapToObj(i -> "K" + i + ",x" + i + "/")
            .collect(joining("", "k,v/", ""));
    desk.put("l.csv", table.replace('/', '\n'))
        .put("r.csv", table.replace(row, changed).replace('/', '\n'));

    assertThat(
            run("diff", "--on k").exits(exit).says(message).err().contains("validate right by key"))
        .isEqualTo(byKey);
    run("diff", "").exits(2).says("In the first rows", "--on k ");
  }

  @Test
  void largeTablesWithTheSameRepeatedKeyAreNotPairedOff() throws IOException {
    String table =
        IntStream.range(0, 12_000).mapToObj(i -> i + ",x\n").collect(joining("", "k,v\n", "7,x\n"));
    desk.put("l.csv", table).put("r.csv", table);

    run("diff", "--on k").exits(0).says("12,001 same", "No differences");
    run("diff", "--on k --set joins.0.compare.repeats=block")
        .exits(3)
        .says("l.csv:9 and", "Add a column to the key")
        .neverSays("unique");
  }
}
