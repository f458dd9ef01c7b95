package tagjoin.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static tagjoin.cli.Desk.tagjoin;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Advice names the true cause, and following it loses no row and hides no difference. */
class HarmlessAdviceTest {
  private static final Pattern ADVISED =
      Pattern.compile("--set ([\\w.]+)=(?:'([^']*)'|([\\w.]*\\w))");

  @TempDir Path folder;

  private Desk.Result join(String left, String right, String... options) throws IOException {
    Desk desk = new Desk(folder).put("l.csv", left).put("r.csv", right);
    return tagjoin(
        Stream.concat(
                Stream.of("join", desk.path("l.csv"), desk.path("r.csv")), Arrays.stream(options))
            .toArray());
  }

  private static String[] plus(Desk.Result advice, int settings, String... options) {
    return Stream.concat(
            Arrays.stream(options),
            ADVISED
                .matcher(advice.err())
                .results()
                .limit(settings)
                .map(
                    found ->
                        "--set="
                            + found.group(1)
                            + "="
                            + Objects.requireNonNullElse(found.group(2), found.group(3))))
        .toArray(String[]::new);
  }

  @ParameterizedTest
  @ValueSource(strings = {"k", "k:number"})
  void prefixOnOneSideIsAdvisedAndNeverCalledNull(String key) throws IOException {
    String left = "k\nCUST-000001\nCUST-000020\n";
    String right = "k,w\n1,p\n20,q\n";

    Desk.Result advice =
        join(left, right, "--on", key).exits(0).says("left_prefix").neverSays("nulls");

    assertThat(join(left, right, plus(advice, 1, "--on", key)).exits(0).out().lines())
        .containsExactlyInAnyOrder("k,w", "CUST-000001,p", "CUST-000020,q");
  }

  @Test
  void prefixOfAFewStrangersIsNotAdvised() throws IOException {
    join("k\n1\nGUEST-1\n", "k\n1\n2\n", "--on", "k").exits(0).neverSays("prefix");
  }

  @Test
  void headerAndTrailerRecordsAreSkippedAndChecked() throws IOException {
    String rows = "H|20260131|BANK\nD|1|a|x\nD|2|b|y\nD|1|c|z\n";
    String[] options = {"--on", "k", "--set=tables.left.columns=[t, k, v, u]"};

    Desk.Result advice =
        join(rows + "T|3\n", "k\n1\n2\n", options)
            .exits(3)
            .says("skip_lines=1", "T|{rows}")
            .neverSays("max_rejected=");

    join(rows + "T|3\n", "k\n1\n2\n", plus(advice, 2, options)).exits(0).says("Joined 3 rows");
    join(rows + "T|4\n", "k\n1\n2\n", plus(advice, 2, options)).exits(3);
    join(rows + "D|3\n", "k\n1\n2\n", options).exits(3).neverSays("footer");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,a\n2,b,c\n", "1,a\n1,b\n1,c\n2\n", "A,a\nB,b,c\n"})
  void brokenLastRowIsNoTrailer(String rows) throws IOException {
    join("k,v\n" + rows, "k\n1\n", "--on", "k").exits(3).says("max_rejected=1").neverSays("footer");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Report,Sales,2026\nGrouped by,id,\n",
        "Report,Sales,2026\nid,4711,x\n\n",
        "id,4711,\nA,b,\nB,b,\nC,b,\nD,b,\nE,b,\nF,b,\n"
      })
  void titleThatHoldsTheKeysNameIsNotTakenForTheHeader(String title) throws IOException {
    String left = title + "id,name,amount\n1,a,5\n2,b,6\n";

    Desk.Result advice = join(left, "id\n1\n", "--on", "id").exits(3);

    assertThat(join(left, "id\n1\n", plus(advice, 1, "--on", "id")).exits(0).out())
        .isEqualTo("id,name,amount\n1,a,5\n");
  }

  @Test
  void numberIsNotTakenForAColumnsNameUnasked() throws IOException {
    Desk.Result advice =
        join("1,a\n2,b\n", "1,p\n2,q\n", "--on", "1").exits(3).says("refers to columns by name");

    assertThat(advice.out()).isEmpty();
  }

  @Test
  void renamedColumnIsLaidAtTheFilesDoor() throws IOException {
    join("cust_no,v\n1,a\n", "customer_id\n1\n", "--on", "customer_id")
        .exits(2)
        .says("l.csv:1: There is no column 'customer_id'", "Did you mean 'cust_no'?");

    new Desk(folder).put("d/1.csv", "k,v\n1,a\n").put("d/2.csv", "k,worth\n1,b\n");
    join(
            "k\n1\n",
            "k\n1\n",
            "--on",
            "k",
            "--select",
            "v",
            "--set=tables.left.path=" + folder.resolve("d"))
        .exits(3)
        .says("2.csv:1", "lacks \"v\", and has \"worth\"");
  }

  @Test
  void mergingIsNoCostOnTheSideWithManyRowsToAKey() throws IOException {
    String many = "k\nab\nab\nAB\n";

    join(many, "k\nab\n", "--on", "k").exits(0).says("ignore-case").neverSays("merge");
    join(many, "k\nab\nAb\n", "--on", "k")
        .exits(0)
        .says("merge distinct keys, such as \"ab\" and \"Ab\" in right")
        .neverSays("in left");
  }

  @Test
  void rowMayLackTheSeparatorThatEndsTheHeader() throws IOException {
    for (String left : List.of("k,v,\n1,a,\n2,b\n3,c,\n", "k,v,\n1,a\n2,b,\n3,c\n")) {
      assertThat(join(left, "k\n1\n2\n3\n", "--on", "k").exits(0).out().lines())
          .containsExactlyInAnyOrder("k,v", "1,a", "2,b", "3,c");
    }
    join("k,v,\n1,a\n2,b,x\n3,c\n4\n", "k\n1\n", "--on", "k").exits(3).says("2 rejected rows");
    join("k,v,w,\n1,a,5,\n2,b,6,\n3,7,\n4,d,8,\n5,e,9", "k\n1\n", "--on", "k")
        .exits(3)
        .says("2 rejected rows");
  }

  @Test
  void adviceOnThousandsOfColumnsStaysShort() throws IOException {
    String header =
        IntStream.range(0, 3000).mapToObj(n -> ",c" + n).collect(joining("", "k", "\n"));

    Desk.Result result =
        join(
            header + "1" + ",a".repeat(3000),
            header + "1" + ",A".repeat(3000),
            "--on",
            "k",
            "--select",
            "k",
            "--set=joins.0.compare=all");

    assertThat(result.exits(0).says("the first 30").err()).hasSizeLessThan(4000);
  }
}
