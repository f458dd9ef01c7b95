package tagjoin.spec.yaml;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tagjoin.spec.Allowance;
import tagjoin.spec.Cardinality;
import tagjoin.spec.CheckType;
import tagjoin.spec.JoinChecks;
import tagjoin.spec.Side;
import tagjoin.spec.TableChecks;

/** Reads the {@code checks} of a table or a join. */
final class ChecksSection {
  /** Unlike the other percentages, {@code max_change} can be above 100%. */
  private static final Pattern CHANGE = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,6})?) ?%");

  private ChecksSection() {}

  /**
   * A table of {@code listed} pairs may be empty. An Iceberg table's files are no deliveries, so
   * they may be alike.
   */
  static TableChecks ofTable(Section table, boolean isListed) {
    Section checks = table.section("checks", CheckType.settingsOf(CheckType.Scope.TABLE));
    if (!table.has("unique")) {
      checks.refuse(List.of("max_dropped"), "has no effect without 'unique'");
    }
    if (!table.has("where")) {
      checks.refuse(List.of("max_filtered"), "has no effect without 'where'");
    }
    return new TableChecks(
        checks.read("min_rows", s -> s.wholeNumber(0, Long.MAX_VALUE), isListed ? 0L : 1L),
        checks.read("max_rejected", ChecksSection::allowance, Allowance.NONE),
        checks.read("max_dropped", ChecksSection::allowance),
        checks.read("max_filtered", ChecksSection::allowance),
        checks.read("max_change", s -> s.parsed("a percentage such as 30%", ChecksSection::change)),
        checks.read("repeated_files", s -> s.isFirstOf("allow", "block"), table.has("iceberg"))
            ? true
            : null,
        checks.read("fresh", Setting::flag, false) ? true : null);
  }

  static JoinChecks ofJoin(Section join, boolean cancelsRepeats) {
    Section checks = join.section("checks", CheckType.settingsOf(CheckType.Scope.JOIN));
    boolean compares = join.has("compare");
    if (!compares) {
      checks.refuse(List.of("max_different"), "has no effect without 'compare'");
    }
    if (!join.has("carry")) {
      checks.refuse(List.of("max_open", "max_expired"), "has no effect without 'carry'");
    }
    boolean usesEachRowOnce = join.has("match") || cancelsRepeats;
    if (usesEachRowOnce) {
      checks.refuse(
          List.of("cardinality"),
          "has no effect with "
              + (cancelsRepeats ? "repeats: cancel" : "'match'")
              + ", under which a row is in one match at most");
    }
    Cardinality declared = checks.read("cardinality", s -> s.choice(Cardinality.class));
    if (compares && declared != null && declared.allowsRepeats(Side.RIGHT)) {
      throw checks.wrong(
          "cardinality",
          "'compare' needs one right row for each left row, so the cardinality must be one-to-one"
              + " or many-to-one. If the left table is the one with unique keys, swap the tables.");
    }
    return new JoinChecks(
        checks.read("max_unmatched_left", ChecksSection::allowance),
        checks.read("max_unmatched_right", ChecksSection::allowance),
        declared == null && compares && !join.has("match") ? Cardinality.ONE_TO_ONE : declared,
        checks.read("max_different", ChecksSection::allowance),
        checks.read("max_open", ChecksSection::allowance),
        checks.read("max_expired", ChecksSection::allowance));
  }

  private static Allowance allowance(Setting setting) {
    return setting.parsed("a count such as 10 or a percentage such as 2%", Allowance::parse);
  }

  private static Optional<Allowance> change(String text) {
    return Optional.of(CHANGE.matcher(text))
        .filter(Matcher::matches)
        .map(found -> new Allowance(new BigDecimal(found.group(1)), true));
  }
}
