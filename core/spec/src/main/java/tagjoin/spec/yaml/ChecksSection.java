package tagjoin.spec.yaml;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tagjoin.spec.Allowance;
import tagjoin.spec.Cardinality;
import tagjoin.spec.JoinChecks;
import tagjoin.spec.Side;
import tagjoin.spec.TableChecks;

/** Reads the {@code checks} of a table or a join. */
public final class ChecksSection {
  public static final List<String> OF_A_TABLE =
      List.of(
          "min_rows",
          "max_rejected",
          "max_dropped",
          "max_filtered",
          "max_change",
          "repeated_files",
          "fresh");
  public static final List<String> OF_A_JOIN =
      List.of("max_unmatched_left", "max_unmatched_right", "cardinality", "max_different");

  /** Unlike the other percentages, {@code max_change} can be above 100%. */
  private static final Pattern CHANGE = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,6})?) ?%");

  private ChecksSection() {}

  static TableChecks ofTable(Section table) {
    Section checks = table.section("checks", OF_A_TABLE);
    if (table.optional("unique").isEmpty()) {
      checks.refuse(List.of("max_dropped"), "has no effect without 'unique'");
    }
    if (table.optional("where").isEmpty()) {
      checks.refuse(List.of("max_filtered"), "has no effect without 'where'");
    }
    return new TableChecks(
        checks.optional("min_rows").map(s -> s.wholeNumber(0, Long.MAX_VALUE)).orElse(1L),
        allowance(checks, "max_rejected").orElse(Allowance.NONE),
        allowance(checks, "max_dropped").orElse(null),
        allowance(checks, "max_filtered").orElse(null),
        checks
            .optional("max_change")
            .map(s -> s.parsed("a share such as 30%", ChecksSection::change))
            .orElse(null),
        checks
            .optional("repeated_files")
            .map(
                s ->
                    s.parsed(
                        "allow or block",
                        word ->
                            Optional.ofNullable(Map.of("allow", true, "block", false).get(word))))
            .filter(allows -> allows)
            .orElse(null),
        checks.optional("fresh").map(Setting::flag).filter(fresh -> fresh).orElse(null));
  }

  static JoinChecks ofJoin(Section join) {
    Section checks = join.section("checks", OF_A_JOIN);
    boolean compares = join.optional("compare").isPresent();
    if (!compares) {
      checks.refuse(List.of("max_different"), "has no effect without 'compare'");
    }
    Optional<Cardinality> declared =
        checks.optional("cardinality").map(s -> s.choice(Cardinality.class));
    if (compares && declared.filter(own -> own.allowsRepeats(Side.RIGHT)).isPresent()) {
      throw checks
          .required("cardinality")
          .wrong(
              "'compare' needs one right row for each left row, so the cardinality is one-to-one or"
                  + " many-to-one. If the left is the side with one row to a key, swap the"
                  + " tables.");
    }
    return new JoinChecks(
        allowance(checks, "max_unmatched_left").orElse(null),
        allowance(checks, "max_unmatched_right").orElse(null),
        declared.orElse(compares ? Cardinality.ONE_TO_ONE : null),
        allowance(checks, "max_different").orElse(null));
  }

  private static Optional<Allowance> allowance(Section checks, String name) {
    return checks
        .optional(name)
        .map(s -> s.parsed("a count such as 10 or a share such as 2%", Allowance::parse));
  }

  private static Optional<Allowance> change(String text) {
    return Optional.of(CHANGE.matcher(text))
        .filter(Matcher::matches)
        .map(found -> new Allowance(new BigDecimal(found.group(1)), true));
  }
}
