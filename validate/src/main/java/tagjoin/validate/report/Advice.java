package tagjoin.validate.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tagjoin.core.job.How;
import tagjoin.core.job.KeySpec;
import tagjoin.core.job.Side;
import tagjoin.core.job.Yaml;
import tagjoin.core.message.Words;
import tagjoin.validate.findings.Cure;
import tagjoin.validate.findings.KeyCount;
import tagjoin.validate.findings.Placeholders;
import tagjoin.validate.findings.SideFindings;
import tagjoin.validate.reason.Difference;
import tagjoin.validate.reason.NearMiss;
import tagjoin.validate.reason.Reason;

/** Says, most pressing first, why rows of a join missed and what would make them match. */
public final class Advice {
  private static final int KEYS_SHOWN = 3;

  private final JoinAccount join;
  private final List<String> lines = new ArrayList<>();

  private Advice(JoinAccount join) {
    this.join = join;
  }

  public static List<String> on(JoinAccount join) {
    Advice advice = new Advice(join);
    advice.addCures();
    advice.addPlaceholder();
    Side.BOTH.forEach(advice::addUnreadable);
    Side.BOTH.forEach(advice::addRejectedPartners);
    advice.addRepeats();
    return advice.lines;
  }

  /** What must be said before anything else, if it holds. */
  public static Optional<String> nothingMatches(JoinAccount join) {
    return join.findings().nothingMatches()
        ? Optional.of(
            "No row matches at all. "
                + Side.BOTH.stream().map(side -> someKeys(join, side)).collect(joining(" ")))
        : Optional.empty();
  }

  private static String someKeys(JoinAccount join, Side side) {
    SideFindings own = join.side(side);
    String keys =
        Stream.concat(own.unmatchedKeys().keys().stream(), own.unreadableKeys().keys().stream())
            .map(key -> show(key.key()))
            .distinct()
            .limit(KEYS_SHOWN)
            .collect(joining(", "));
    return keys.isEmpty()
        ? "All keys of " + join.nameOf(side) + " are null."
        : "Keys of " + join.nameOf(side) + ": " + keys + ".";
  }

  static String show(List<String> key) {
    String values = key.stream().map(Words::quoted).collect(joining(", "));
    return key.size() == 1 ? values : "(" + values + ")";
  }

  /** A near miss usually shows on both sides, and is told once. */
  private void addCures() {
    Set<String> told = new HashSet<>();
    for (Side side : Side.BOTH) {
      join.side(side).cures().stream()
          .filter(cure -> told.add(cure.example().kind()))
          .forEach(cure -> lines.add(tell(cure, side)));
    }
  }

  private String tell(Cure cure, Side side) {
    NearMiss miss = cure.example();
    List<KeySpec> on = join.step().spec().on();
    String rows =
        Words.count(cure.rows(), "row") + (side == Side.LEFT ? "" : " of " + join.nameOf(side));
    String example =
        miss.differences().keySet().stream()
            .sorted()
            .map(
                column ->
                    (on.size() == 1 ? "" : on.get(column).left().name() + ": ")
                        + Words.quoted(miss.key().get(column))
                        + " and "
                        + Words.quoted(miss.partner().get(column)))
            .collect(joining("; ", "(", ")"));
    if (miss.differences().values().stream().allMatch(difference -> difference.cure() != null)) {
      String setting =
          IntStream.range(0, on.size())
              .mapToObj(
                  i ->
                      on.get(i)
                          .asYaml(
                              Optional.ofNullable(miss.differences().get(i))
                                  .map(Difference::cure)
                                  .orElse(on.get(i).how())))
              .collect(joining(", "));
      long lost =
          miss.differences().entrySet().stream()
              .filter(difference -> difference.getValue().cure() == How.NUMBER)
              .mapToLong(difference -> join.findings().matchedWords(difference.getKey()))
              .max()
              .orElse(0);
      String cost =
          lost == 0
              ? ""
              : ", but " + Words.count(lost, "row") + " whose key is no number would stop matching";
      return rows + " would match with on: [" + setting + "] " + example + cost;
    }
    return miss.reason() == Reason.NUMBER_FORMAT
        ? rows
            + " missed by a decimal or thousands mark "
            + example
            + ". Use how: number, with left_decimal, right_thousands or the like."
        : rows
            + " missed only by spelling "
            + example
            + ". No setting joins those: mend the keys at their source.";
  }

  private void addPlaceholder() {
    for (KeyCount key : join.findings().placeholders().keys().stream().limit(2).toList()) {
      String nulls = Placeholders.in(key.key()).stream().map(Yaml::scalar).collect(joining(", "));
      lines.add(
          show(key.key())
              + " looks like a placeholder, yet it matched itself "
              + Words.count(key.rows() * key.partners(), "time")
              + ". If it means no key, give the tables nulls: ["
              + nulls
              + "].");
    }
  }

  private void addUnreadable(Side side) {
    List<KeyCount> examples = join.side(side).unreadableKeys().keys();
    if (!examples.isEmpty()) {
      boolean dates =
          join.step().input(side).key().stream().anyMatch(part -> part.how() == How.DATE);
      lines.add(
          Words.count(join.side(side).reasons().getOrDefault(Reason.UNREADABLE, 0L), "row")
              + " of "
              + join.nameOf(side)
              + " had an unreadable key, such as "
              + show(examples.get(0).key())
              + " at "
              + join.placeOf(examples.get(0).first())
              + ". "
              + (dates
                  ? "Day-first or month-first is never guessed: give the key "
                      + side
                      + "_pattern, such as dd/MM/yyyy."
                  : "For other marks in numbers, give the key "
                      + side
                      + "_decimal or "
                      + side
                      + "_thousands."));
    }
  }

  private void addRejectedPartners(Side side) {
    long rejected = join.rejectedOn(side.other());
    if (rejected > 0
        && join.side(side).reasons().keySet().stream()
            .anyMatch(reason -> reason.compareTo(Reason.UNREADABLE) > 0)) {
      lines.add(
          "Partners for unmatched rows of "
              + join.nameOf(side)
              + " may be among the "
              + Words.count(rejected, "rejected row")
              + " of "
              + join.nameOf(side.other())
              + ".");
    }
  }

  private void addRepeats() {
    SideFindings right = join.side(Side.RIGHT);
    if (right.addedRows() > 0 && join.step().spec().checks().cardinality() == null) {
      lines.add(
          Words.count(right.repeatedKeyCount(), "repeated key")
              + " in "
              + join.nameOf(Side.RIGHT)
              + " added "
              + Words.count(right.addedRows(), "row")
              + ". To forbid that, set checks: {cardinality: many-to-one}.");
    }
  }
}
