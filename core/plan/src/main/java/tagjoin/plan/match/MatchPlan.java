package tagjoin.plan.match;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.key.KeyPart;
import tagjoin.data.type.ColumnType;
import tagjoin.plan.column.KeyColumns;
import tagjoin.plan.column.Scope;
import tagjoin.plan.column.TableColumn;
import tagjoin.spec.MatchRule;
import tagjoin.spec.Side;

/**
 * The rules of a join, in their order. Each sees only the rows that no earlier one has matched.
 *
 * @param money the columns in which the summary adds up what each rule matched; null if none looks
 *     like money
 */
public record MatchPlan(List<Rule> rules, @Nullable ColumnPair money) {
  static final ColumnType LIKELY_MONEY = ColumnType.parse("decimal(12,2)").orElseThrow();

  /** A table of listed pairs: the name of what gives its rows, and its columns. */
  public record ListedTable(String source, Scope columns) {}

  public static MatchPlan resolve(
      List<MatchRule> specs, Scope left, Scope right, Function<String, ListedTable> tables) {
    List<Rule> rules = specs.stream().map(spec -> resolve(spec, left, right, tables)).toList();
    Stream<ColumnPair> summed =
        rules.stream()
            .flatMap(
                rule -> rule instanceof Rule.Sums sums ? Stream.of(sums.values()) : Stream.of());
    Stream<ColumnPair> others =
        Stream.concat(
            rules.stream()
                .flatMap(MatchPlan::keyColumns)
                .map(key -> ColumnPair.at(key[0], key[1], left, right, specs.get(0).place())),
            rules.stream().flatMap(Rule::typedColumns));
    return new MatchPlan(
        rules,
        Stream.concat(summed, others.filter(MatchPlan::looksLikeMoney)).findFirst().orElse(null));
  }

  private static Rule resolve(
      MatchRule spec, Scope left, Scope right, Function<String, ListedTable> tables) {
    MatchRule.Listed listed = spec.listed();
    if (listed != null) {
      ListedTable table = tables.apply(listed.table());
      return new Rule.Listed(
          spec.name(),
          listed.table(),
          table.source(),
          table.columns().scopedColumns().size(),
          KeyColumns.resolve(listed.left(), left, table.columns()),
          KeyColumns.resolve(listed.right(), right, table.columns()));
    }
    KeyColumns on = KeyColumns.resolve(spec.on(), left, right);
    List<Window> windows =
        spec.near().stream()
            .map(
                near ->
                    new Window(
                        near,
                        ColumnPair.resolve(near.left(), near.right(), left, right, near.place())))
            .toList();
    MatchRule.Sum sum = spec.sum();
    return sum == null
        ? new Rule.Pairs(spec.name(), spec.place(), on, windows, spec.inOrder(), false)
        : new Rule.Sums(
            spec.name(),
            spec.place(),
            on,
            windows,
            ColumnPair.resolve(sum.left(), sum.right(), left, right, spec.place()),
            sum.many(),
            sum.within());
  }

  /**
   * The rules that "repeats: cancel" stands for. Rows that are the same cancel one for one, and
   * then a key's last two rows pair. Without a key, no others do.
   */
  public static MatchPlan cancelling(KeyColumns on, FileLine place) {
    Rule same = new Rule.Pairs("same", place, on, List.of(), true, true);
    Rule last = new Rule.Pairs("changed", place, on, List.of(), false, false);
    return new MatchPlan(on.left().isEmpty() ? List.of(same) : List.of(same, last), null);
  }

  /** The left and the right position of each entry of a rule's {@code on}. */
  private static Stream<int[]> keyColumns(Rule rule) {
    return IntStream.range(0, rule instanceof Rule.Listed ? 0 : rule.key(Side.LEFT).size())
        .mapToObj(
            i ->
                new int[] {
                  rule.key(Side.LEFT).get(i).column(), rule.key(Side.RIGHT).get(i).column()
                });
  }

  private static boolean looksLikeMoney(ColumnPair pair) {
    return pair.types().stream()
        .allMatch(
            type ->
                type.isFloatingPoint()
                    || (type.kind() == ColumnType.Kind.DECIMAL && type.scale() > 0));
  }

  /** The positions of a side's columns that any rule reads. */
  public IntStream positions(Side side) {
    return rules.stream()
        .flatMapToInt(
            rule ->
                IntStream.concat(
                    rule.key(side).stream().mapToInt(KeyPart::column),
                    rule.typedColumns().mapToInt(pair -> pair.at(side).position())));
  }

  /** See {@code JoinKind#comparedColumns}. */
  public Map<String, ToIntFunction<Side>> comparedColumns() {
    Map<String, ToIntFunction<Side>> columns = new LinkedHashMap<>();
    for (Rule rule : rules) {
      Stream.concat(
              keyColumns(rule),
              rule.typedColumns()
                  .map(pair -> new int[] {pair.left().position(), pair.right().position()}))
          .forEach(
              pair ->
                  columns.put(
                      "Column pair "
                          + (columns.size() + 1)
                          + " of 'match', in rule '"
                          + rule.name()
                          + "',",
                      side -> side.pick(pair[0], pair[1])));
    }
    return columns;
  }

  /** Throws unless each window and each sum has columns of a type that suits it. */
  public void checkTypes(BiFunction<Side, Integer, Stream<TableColumn>> sourcesOf) {
    for (Rule rule : rules) {
      rule.windows().forEach(window -> window.checkTypes(sourcesOf));
      if (rule instanceof Rule.Sums sums) {
        sums.values().checkTyped(sums.place(), "'sum' adds up", LIKELY_MONEY, sourcesOf);
        if (!sums.values().types().stream().allMatch(ColumnType::isNumber)) {
          throw TagjoinException.wrongJob(
              "%s: 'sum' cannot add up %s. Name columns of numbers.", sums.place(), sums.values());
        }
      }
    }
  }
}
