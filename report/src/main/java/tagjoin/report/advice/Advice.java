package tagjoin.report.advice;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.SettingChange;
import tagjoin.spec.Cardinality;
import tagjoin.spec.Side;
import tagjoin.spec.Yaml;
import tagjoin.validate.diagnose.CollisionGroups;
import tagjoin.validate.diagnose.LooseHash;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.findings.KeyCount;
import tagjoin.validate.findings.Placeholders;
import tagjoin.validate.findings.SideFindings;
import tagjoin.validate.job.JoinProofs;

/**
 * Explains why rows of a join did not match, and what would make them match. The summary and the
 * report page print these lines, the most pressing first.
 */
public final class Advice {
  private static final int KEYS_SHOWN = 3;

  private final JoinSummary join;
  private final List<Message> lines = new ArrayList<>();

  private Advice(JoinSummary join) {
    this.join = join;
  }

  public static List<Message> onKeys(JoinSummary join) {
    Advice advice = new Advice(join);
    advice.lines.addAll(new NearMissAdvice(join).lines());
    PrefixAdvice prefixes = new PrefixAdvice(join);
    advice.lines.addAll(prefixes.lines());
    advice.addPlaceholder();
    JoinProofs.of(join.step()).advice(join.findings()).forEach(advice.lines::add);
    Side.BOTH.forEach(
        side -> advice.lines.addAll(new UnreadableAdvice(join, side).lines(prefixes)));
    Side.BOTH.forEach(advice::addNotSearched);
    Side.BOTH.forEach(advice::addRejectedPartners);
    advice.addRepeats();
    return advice.lines;
  }

  /** Returns the warning for a join in which no row matches at all. */
  public static Message nothingMatches(JoinSummary join) {
    if (!join.done().ruleInputs().isEmpty()) {
      return Message.of("No row matches at all.");
    }
    return Message.of(
        "No row matches at all. %s %s", someKeys(join, Side.LEFT), someKeys(join, Side.RIGHT));
  }

  private static Message someKeys(JoinSummary join, Side side) {
    SideFindings own = join.side(side);
    List<Message> keys =
        Stream.concat(own.unmatchedKeys().keys().stream(), own.unreadableKeys().keys().stream())
            .map(key -> show(key.key()))
            .distinct()
            .limit(KEYS_SHOWN)
            .toList();
    return keys.isEmpty()
        ? Message.of("All keys of %s are null.", join.nameOf(side))
        : Message.of("Keys of %s: %s.", join.nameOf(side), Message.join(", ", keys));
  }

  public static Message show(List<String> key) {
    String values = key.stream().map(Phrases::quoted).collect(joining(", "));
    return Message.ofKeys(key.size() == 1 ? values : "(" + values + ")");
  }

  private void addPlaceholder() {
    // A key that ignores case or the like is known only in its normalized form, whereas 'nulls'
    // takes a value exactly as the file writes it.
    boolean anyCase =
        join.step().left().key().stream().anyMatch(part -> !part.how().ignored().isEmpty());
    for (KeyCount key : join.findings().placeholders().keys().stream().limit(2).toList()) {
      String nulls = Placeholders.in(key.key()).stream().map(Yaml::scalar).collect(joining(", "));
      lines.add(
          Message.of(
              "%s looks like a placeholder, yet it matched itself %s. If it stands for a missing"
                  + " key, %s.",
              show(key.key()),
              Phrases.count(key.rows() * key.partners(), "time"),
              anyCase
                  ? "list each of its spellings under the tables' nulls"
                  : Message.of("%s, which apply to every column", asNulls(nulls))));
    }
  }

  private Message asNulls(String values) {
    Message setting =
        SettingChange.ofTable("nulls", Message.of("[%s]", Message.ofKeys(values))).alone();
    return Message.of("add it to the tables' nulls, as in %s", setting)
        .orForCommand(
            Message.of(
                "add %s %s for the tables' nulls",
                setting.about(join.nameOf(Side.LEFT)), setting.about(join.nameOf(Side.RIGHT))));
  }

  private void addNotSearched(Side side) {
    long rows = join.side(side).notSearched();
    if (rows > 0) {
      lines.add(
          Message.of(
              "The search for near matches skipped %s of %s, which are reported as absent: the key"
                  + " resembles over %d others, or is longer than %,d bytes.",
              Phrases.count(rows, "row"),
              join.nameOf(side),
              CollisionGroups.MOST,
              LooseHash.LONGEST_KEY));
    }
  }

  private void addRejectedPartners(Side side) {
    long rejected = join.rejectedOn(side.other());
    if (rejected > 0
        && join.side(side).reasons().keySet().stream()
            .anyMatch(reason -> reason.compareTo(Reason.UNREADABLE) > 0)) {
      lines.add(
          Message.of(
              "Partners for unmatched rows of %s may be among the %s of %s.",
              join.nameOf(side),
              Phrases.count(rejected, "rejected row"),
              String.join(" or ", join.tablesWithRejectedRows(side.other()))));
    }
  }

  private void addRepeats() {
    SideFindings right = join.side(Side.RIGHT);
    if (right.addedRows() > 0 && join.step().spec().checks().cardinality() == null) {
      lines.add(
          Message.of(
              "%s has %s. Matching added %s. To forbid that, %s.",
              join.nameOf(Side.RIGHT),
              Phrases.count(right.repeatedKeyCount(), "repeated key"),
              Phrases.count(right.addedRows(), "row"),
              SettingChange.ofJoin("checks.cardinality", Cardinality.MANY_TO_ONE).after("set")));
    }
  }
}
