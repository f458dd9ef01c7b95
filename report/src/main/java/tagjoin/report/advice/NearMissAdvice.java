package tagjoin.report.advice;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.SettingChange;
import tagjoin.data.key.How;
import tagjoin.data.text.Ignore;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ComparisonRule;
import tagjoin.plan.JoinInput;
import tagjoin.spec.Cardinality;
import tagjoin.spec.KeySpec;
import tagjoin.spec.Side;
import tagjoin.validate.diagnose.Agreement;
import tagjoin.validate.diagnose.Difference;
import tagjoin.validate.diagnose.NearMiss;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.findings.MatchForecast;
import tagjoin.validate.findings.SuggestedFix;

/**
 * Suggests the {@code on} setting that would make near misses match, such as "ab" and "AB". It says
 * how many rows would match then, and at what cost: rows that would stop matching, or distinct keys
 * that would merge.
 */
final class NearMissAdvice {
  private static final int EXAMPLES = 3;

  private record Miss(SuggestedFix fix, Side side) {}

  private final Agreement agreement;
  private final JoinSummary join;
  private final MatchForecast forecast;
  private final List<KeySpec> on;

  NearMissAdvice(JoinSummary join) {
    this.join = join;
    this.forecast = join.findings().forecast();
    this.agreement = new Agreement(join.step().left().key());
    this.on = join.on();
  }

  /** A kind of near miss usually shows on both sides, but is reported only once. */
  List<Message> lines() {
    Map<String, Miss> byKind = new LinkedHashMap<>();
    for (Side side : Side.BOTH) {
      join.side(side)
          .fixes()
          .forEach(fix -> byKind.putIfAbsent(fix.example().kind(), new Miss(fix, side)));
    }
    List<Miss> chained =
        byKind.values().stream()
            .filter(miss -> changes(List.of(miss), Difference::chain).isPresent())
            .toList();
    List<Message> lines = new ArrayList<>();
    boolean oneChain = chained.size() > 1 || chained.stream().anyMatch(this::wouldLoseRows);
    if (oneChain) {
      lines.add(promise(chained, changes(chained, Difference::chain).orElseThrow()));
    }
    // Letter case and number format are separate decisions for the user, so they get lines of their
    // own even when the chain covers them.
    byKind.values().stream()
        .filter(
            miss ->
                !oneChain
                    || !chained.contains(miss)
                    || miss.fix().example().reason() != Reason.SPELLING)
        .map(this::tell)
        .forEach(lines::add);
    return lines;
  }

  /**
   * Whether the usual fix would unmatch rows, as comparing as numbers does in a column that also
   * holds words. A chain of {@code ignore-} rules is then the better advice.
   */
  private boolean wouldLoseRows(Miss miss) {
    return changes(List.of(miss), Difference::fix)
        .flatMap(agreement::setting)
        .filter(setting -> forecast.lost(setting) > 0)
        .isPresent();
  }

  /**
   * Returns the comparisons that fix all these misses, by the key's position in {@code on}. Empty
   * if no setting fixes them all.
   */
  private Optional<Map<Integer, How>> changes(
      List<Miss> misses, Function<Difference, @Nullable How> fixOf) {
    Map<Integer, How> changes = new HashMap<>();
    for (Miss miss : misses) {
      for (Map.Entry<Integer, Difference> column : miss.fix().example().differences().entrySet()) {
        How fix = fixOf.apply(column.getValue());
        if (fix == null) {
          return Optional.empty();
        }
        changes.put(
            column.getKey(),
            fix.as() == How.As.TEXT
                ? fix.and(changes.getOrDefault(column.getKey(), howOf(column.getKey())))
                : fix);
      }
    }
    return agreement.setting(changes).map(setting -> changes);
  }

  private How howOf(int column) {
    return join.step().left().key().get(column).how();
  }

  private Message tell(Miss miss) {
    Optional<Map<Integer, How>> changes = changes(List.of(miss), Difference::fix);
    return changes.isPresent()
        ? promise(List.of(miss), changes.get())
        : Message.of(
            "%s did not match because of a decimal or thousands mark (%s). Use how: number, with"
                + " left_decimal, right_thousands or the like.",
            rows(miss.fix().rows(), miss.side()), example(miss.fix().example()));
  }

  private Message promise(List<Miss> misses, Map<Integer, How> changes) {
    List<Integer> setting = agreement.setting(changes).orElseThrow();
    Side side = forecast.gained(Side.LEFT, setting) > 0 ? Side.LEFT : Side.RIGHT;
    List<Message> costs = costs(changes, setting);
    return Message.of(
        "%s%s would %s with %s (%s)%s",
        rounds(changes) || hasLostItsZeros(changes)
            ? "About "
            : forecast.isPartial() || missesInnerZeros(changes) ? "At least " : "",
        rows(forecast.gained(side, setting), side),
        join.step().kind().matchesByKeysAlone() ? "match" : "find a key",
        SettingChange.ofJoin(
                "on",
                join.onAsYaml(i -> on.get(i).asYaml(changes.getOrDefault(i, on.get(i).how()))))
            .alone(),
        Message.join(
            "; ",
            misses.stream().limit(EXAMPLES).map(miss -> example(miss.fix().example())).toList()),
        costs.isEmpty() ? "" : Message.of(", but %s", Message.join(", and ", costs)));
  }

  /**
   * Whether the forecast is only approximate because the keys have already lost their leading
   * zeros. "1-01" is known as "1-1", but once punctuation is ignored it would become "101", not
   * "11".
   */
  private boolean hasLostItsZeros(Map<Integer, How> changes) {
    return changes.entrySet().stream()
        .filter(change -> change.getValue().ignored().contains(Ignore.PUNCTUATION))
        .anyMatch(change -> ignoresZerosButNotPunctuation(howOf(change.getKey())));
  }

  /**
   * Whether the forecast may be too low. "1-01" and "1-1" are not near-miss candidates, so they
   * were never compared, yet this setting would match them.
   */
  private static boolean missesInnerZeros(Map<Integer, How> changes) {
    return changes.values().stream().anyMatch(NearMissAdvice::ignoresZerosButNotPunctuation);
  }

  private static boolean ignoresZerosButNotPunctuation(How how) {
    return how.ignored().contains(Ignore.LEADING_ZEROS)
        && !how.ignored().contains(Ignore.PUNCTUATION);
  }

  private List<Message> costs(Map<Integer, How> changes, List<Integer> setting) {
    List<Message> costs = new ArrayList<>();
    long lost = forecast.lost(setting);
    if (lost > 0) {
      String needed =
          Stream.of(How.NUMBER, How.DATE)
              .filter(changes::containsValue)
              .map(How::toString)
              .collect(joining(" or "));
      costs.add(
          Message.of(
              "%s whose key is %s would stop matching",
              Phrases.count(lost, "row"),
              needed.isEmpty() ? "only spaces or punctuation" : "not a " + needed));
    }
    List<Message> merged = new ArrayList<>();
    for (Side side : List.of(Side.RIGHT, Side.LEFT)) {
      MatchForecast.Pair pair = forecast.merged(side, setting).orElse(null);
      if (pair != null && !hasManyRowsToAKey(side)) {
        Message one = Advice.show(pair.one());
        merged.add(
            Message.of("%s and %s in %s", one, Advice.show(pair.other()), join.nameOf(side)));
      }
    }
    if (!merged.isEmpty()) {
      costs.add(
          Message.of("it would merge distinct keys, such as %s", Message.join(", or ", merged)));
    } else if (rounds(changes)) {
      costs.add(
          Message.of(
              "it may merge distinct keys, since text is rounded to be compared with a float or"
                  + " double"));
    } else if (forecast.isPartial()) {
      costs.add(Message.of("it may merge distinct keys, since not all keys were checked for that"));
    }
    return costs;
  }

  /**
   * Whether this is the "many" side of the join. Merging keys there is no cost: among orders, "ab"
   * and "AB" are meant to end up with one customer.
   */
  private boolean hasManyRowsToAKey(Side side) {
    Cardinality declared = join.step().spec().checks().cardinality();
    if (declared != null) {
      return declared.allowsRepeats(side) && !declared.allowsRepeats(side.other());
    }
    return join.step().kind().rightVersions().isPresent()
        ? side == Side.LEFT
        : join.side(side).repeatedKeyCount() > join.side(side.other()).repeatedKeyCount();
  }

  /** The forecast compares exact decimals, which is not how a float or double would be compared. */
  private boolean rounds(Map<Integer, How> changes) {
    return changes.entrySet().stream()
        .filter(change -> change.getValue().isNumber())
        .anyMatch(
            change ->
                ComparisonRule.ofNumbers(
                        typeOf(Side.LEFT, change.getKey()), typeOf(Side.RIGHT, change.getKey()))
                    != ComparisonRule.EXACT_NUMBERS);
  }

  private ColumnType typeOf(Side side, int column) {
    JoinInput input = join.step().input(side);
    return input.columns().get(input.key().get(column).column()).type();
  }

  private String rows(long count, Side side) {
    return Phrases.count(count, "row") + (side == Side.LEFT ? "" : " of " + join.nameOf(side));
  }

  private Message example(NearMiss miss) {
    List<Message> columns = new ArrayList<>();
    for (int column : new TreeSet<>(miss.differences().keySet())) {
      String name = on.size() == 1 ? "" : on.get(column).left().name() + ": ";
      Message key = Message.key(List.of(miss.key().get(column)));
      Message partner = Message.key(List.of(miss.partner().get(column)));
      columns.add(Message.of("%s%s and %s", name, key, partner));
    }
    return Message.join("; ", columns);
  }
}
