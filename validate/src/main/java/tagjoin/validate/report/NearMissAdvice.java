package tagjoin.validate.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tagjoin.core.job.How;
import tagjoin.core.job.KeySpec;
import tagjoin.core.job.Side;
import tagjoin.core.message.Message;
import tagjoin.core.message.Words;
import tagjoin.core.plan.JoinInput;
import tagjoin.core.type.ColumnType;
import tagjoin.core.type.Comparison;
import tagjoin.validate.findings.Cure;
import tagjoin.validate.findings.Forecast;
import tagjoin.validate.reason.Agreement;
import tagjoin.validate.reason.NearMiss;
import tagjoin.validate.reason.Reason;

/** Says which setting would cure the near misses, and all that it would do besides. */
final class NearMissAdvice {
  private final JoinSummary join;
  private final Forecast forecast;
  private final List<KeySpec> on;

  NearMissAdvice(JoinSummary join) {
    this.join = join;
    this.forecast = join.findings().forecast();
    this.on = join.step().spec().on();
  }

  /** A near miss usually shows on both sides, and is told once. */
  List<Message> lines() {
    Map<String, Message> byKind = new LinkedHashMap<>();
    for (Side side : Side.BOTH) {
      for (Cure cure : join.side(side).cures()) {
        byKind.computeIfAbsent(cure.example().kind(), untold -> tell(cure, side));
      }
    }
    return List.copyOf(byKind.values());
  }

  private Message tell(Cure cure, Side side) {
    NearMiss miss = cure.example();
    Map<Integer, How> changes = new HashMap<>();
    miss.differences()
        .forEach(
            (column, difference) ->
                Optional.ofNullable(difference.cure()).ifPresent(how -> changes.put(column, how)));
    OptionalLong setting =
        changes.size() == miss.differences().size()
            ? new Agreement(join.step().left().key()).setting(changes)
            : OptionalLong.empty();
    if (setting.isPresent()) {
      return promise(miss, changes, setting.getAsLong());
    }
    return Message.of(
        "%s missed %s %s. %s",
        rows(cure.rows(), side),
        miss.reason() == Reason.NUMBER_FORMAT
            ? "by a decimal or thousands mark"
            : "only by spelling",
        example(miss),
        miss.reason() == Reason.NUMBER_FORMAT
            ? "Use how: number, with left_decimal, right_thousands or the like."
            : "No setting joins those: mend the keys at their source.");
  }

  private Message promise(NearMiss miss, Map<Integer, How> changes, long setting) {
    Side side = forecast.gained(Side.LEFT, setting) > 0 ? Side.LEFT : Side.RIGHT;
    List<Message> costs = costs(changes, setting);
    return Message.of(
        "%s%s would match with on: [%s] %s%s",
        rounds(changes) ? "About " : forecast.isPartial() ? "At least " : "",
        rows(forecast.gained(side, setting), side),
        IntStream.range(0, on.size())
            .mapToObj(i -> on.get(i).asYaml(changes.getOrDefault(i, on.get(i).how())))
            .collect(joining(", ")),
        example(miss),
        costs.isEmpty() ? "" : Message.of(", but %s", Message.join(", and ", costs)));
  }

  private List<Message> costs(Map<Integer, How> changes, long setting) {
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
              Words.count(lost, "row"), needed.isEmpty() ? "only spaces" : "no " + needed));
    }
    List<Message> merged = new ArrayList<>();
    for (Side side : List.of(Side.RIGHT, Side.LEFT)) {
      forecast
          .merged(side, setting)
          .ifPresent(
              pair ->
                  merged.add(
                      Message.of(
                          "%s and %s in %s",
                          Advice.show(pair.one()), Advice.show(pair.other()), join.nameOf(side))));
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
      costs.add(Message.of("it may merge distinct keys, since not all were compared"));
    }
    return costs;
  }

  /** The forecast compares exact decimals, which is not how a float or double would be compared. */
  private boolean rounds(Map<Integer, How> changes) {
    return changes.entrySet().stream()
        .filter(change -> change.getValue() == How.NUMBER)
        .anyMatch(
            change ->
                Comparison.ofNumbers(
                        typeOf(Side.LEFT, change.getKey()), typeOf(Side.RIGHT, change.getKey()))
                    != Comparison.EXACT_NUMBERS);
  }

  private ColumnType typeOf(Side side, int column) {
    JoinInput input = join.step().input(side);
    return input.columns().get(input.key().get(column).column()).type();
  }

  private String rows(long count, Side side) {
    return Words.count(count, "row") + (side == Side.LEFT ? "" : " of " + join.nameOf(side));
  }

  private Message example(NearMiss miss) {
    List<Message> columns =
        miss.differences().keySet().stream()
            .sorted()
            .map(
                column ->
                    Message.of(
                        "%s%s and %s",
                        on.size() == 1 ? "" : on.get(column).left().name() + ": ",
                        Message.key(List.of(miss.key().get(column))),
                        Message.key(List.of(miss.partner().get(column)))))
            .toList();
    return Message.of("(%s)", Message.join("; ", columns));
  }
}
