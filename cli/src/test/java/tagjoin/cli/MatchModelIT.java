package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.cli.MatchModel.Item;
import tagjoin.cli.MatchModel.Rule;

/** Random rules over random rows, against plain nested loops. */
class MatchModelIT {
  private static final List<String> HEADER = List.of("id", "ref", "amount", "day");

  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void matchesAndReasonsAreThoseOfNestedLoops(int seed) throws IOException, SQLException {
    Random random = new Random(seed * 7919L);
    List<Item> left = items("L", random);
    List<Item> right = items("R", random);
    assertSameAsTheModel(
        left,
        right,
        IntStream.range(0, 3).mapToObj(number -> rule("r" + number, random)).toList(),
        seed,
        random);
  }

  /** These share a shuffle. A row with no amount or day must still meet its reference's rows. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 8, 12})
  void rulesWhoseKeysNestGiveTheSame(int seed) throws IOException, SQLException {
    Random random = new Random(seed);
    List<Rule> rules =
        List.of(
            new Rule("day", true, true, List.of(-2, 2), null, false, null),
            new Rule("amount", true, true, null, null, false, null),
            new Rule("sum", true, false, null, null, false, "right"),
            new Rule("ref", true, false, null, null, false, null));
    assertSameAsTheModel(items("L", random), items("R", random), rules, seed, random);
  }

  private void assertSameAsTheModel(
      List<Item> left, List<Item> right, List<Rule> rules, int seed, Random random)
      throws IOException, SQLException {
    MatchModel model = new MatchModel(left, right, rules);
    assertThat(model.pairs).isNotEmpty();
    // Only "ties: in-order" may depend on the order of the rows.
    if (rules.stream().noneMatch(Rule::inOrder)) {
      Collections.shuffle(left, random);
      Collections.shuffle(right, random);
    }
    boolean parquet = seed % 3 == 0;
    Desk desk =
        job(
            left,
            right,
            rules,
            seed % 4 == 0 ? ", compare: [amount, day]" : "",
            parquet ? ", format: parquet" : "");

    desk.run(
            "-D",
            "mapreduce.job.reduces=" + (1 + seed % 3),
            "-D",
            "mapreduce.input.fileinputformat.split.maxsize=2001")
        .exits(0);

    try (Duck duck = new Duck()) {
      assertThat(
              duck.query(
                  "select concat_ws(',', l, r, _rule) from '"
                      + desk.path("out/part-*." + (parquet ? "parquet" : "csv"))
                      + "'"))
          .containsExactlyInAnyOrderElementsOf(model.pairs);
    }
    assertThat(desk.report().joins().get(0).rules())
        .map(rule -> (int) rule.matches())
        .isEqualTo(model.matches);
    assertThat(
            Stream.concat(
                    desk.rows("out/_unmatched/b/left").stream(),
                    desk.rows("out/_unmatched/b/right").stream())
                .map(row -> row.get(4) + " " + row.get(2)))
        .containsExactlyInAnyOrderElementsOf(model.unmatched());
    Desk.tagjoin("verify", desk.path("out")).exits(0);
  }

  @Test
  void adviceGivesTheCountsThatItsSettingsThenGive() throws IOException {
    Random random = new Random(5);
    List<Item> left =
        IntStream.range(0, 200)
            .mapToObj(i -> new Item("L" + i, "", random.nextInt(1000), random.nextInt(2)))
            .toList();
    List<Item> right =
        left.stream()
            .map(
                item ->
                    new Item(
                        "R" + item.id(),
                        "",
                        item.cents(),
                        item.day() + random.nextInt(2) * random.nextInt(4)))
            .toList();
    Function<Rule, Integer> matches =
        rule -> new MatchModel(left, right, List.of(rule)).matches.get(0);
    Rule rule = new Rule("day", false, true, List.of(0, 0), null, false, null);
    String inPlace = " matches in place of " + matches.apply(rule) + ".";
    int best =
        Stream.of(1, 3, 7)
            .max(
                Comparator.comparing(
                    days ->
                        matches.apply(
                            new Rule("day", false, true, List.of(-days, days), null, false, null))))
            .orElseThrow();

    job(left, right, List.of(rule), "", "")
        .run()
        .exits(0)
        .says(
            "With ties: in-order, rule 'day' would make "
                + matches.apply(new Rule("day", false, true, List.of(0, 0), null, true, null))
                + inPlace,
            "With from: -" + best + " day",
            "rule 'day' would make "
                + matches.apply(
                    new Rule("day", false, true, List.of(-best, best), null, false, null))
                + inPlace);
  }

  private Desk job(List<Item> left, List<Item> right, List<Rule> rules, String join, String output)
      throws IOException {
    return new Desk(folder)
        .put("l.csv", HEADER, left.stream().map(Item::written).toList())
        .put("r.csv", HEADER, right.stream().map(Item::written).toList())
        .put(
            "job.yaml",
            """
            tables:
              a: {path: l.csv, types: &types {amount: 'decimal(9,2)', day: date}}
              b: {path: r.csv, types: *types}
            from: a
            joins: [{table: b, match: %s%s}]
            output: {path: out, select: [a.id as l, b.id as r, _rule, _match]%s}
            """
                .formatted(rules.stream().map(Rule::asYaml).toList(), join, output));
  }

  private static List<Item> items(String side, Random random) {
    List<Item> items = new ArrayList<>();
    while (items.size() < 300) {
      int ref = random.nextInt(250);
      Integer cents =
          random.nextInt(30) == 0
              ? null
              : random.nextBoolean() ? ref % 5 * 4 : random.nextInt(300) - 50;
      Integer day = random.nextInt(30) == 0 ? null : random.nextInt(25);
      int parts = cents != null && cents % 2 == 0 && random.nextInt(5) == 0 ? 2 : 1;
      for (int part = 0; part < parts; part++) {
        items.add(
            new Item(
                side + items.size(),
                ref % 9 == 0 ? "" : "x" + ref,
                cents == null ? null : cents / parts,
                day));
      }
    }
    return items;
  }

  private static Rule rule(String name, Random random) {
    int from = random.nextInt(5) - 3;
    List<Integer> days = List.of(from, from + random.nextInt(4));
    List<Integer> cents = List.of(-random.nextInt(3), random.nextInt(3));
    boolean inOrder = random.nextInt(3) == 0;
    return switch (random.nextInt(6)) {
      case 0 -> new Rule(name, true, random.nextBoolean(), null, null, inOrder, null);
      case 1 -> new Rule(name, false, true, days, null, inOrder, null);
      case 2 -> new Rule(name, true, false, null, cents, inOrder, null);
      case 3 -> new Rule(name, false, false, days, cents, inOrder, null);
      default ->
          new Rule(
              name,
              true,
              false,
              random.nextBoolean() ? List.of(-12, 12) : null,
              null,
              false,
              random.nextBoolean() ? "left" : "right");
    };
  }
}
