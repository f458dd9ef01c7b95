package tagjoin.validate.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.SettingChange;
import tagjoin.data.row.Origins;
import tagjoin.plan.result.Check;
import tagjoin.plan.result.FilteredTable;
import tagjoin.plan.result.IngestedTable;
import tagjoin.plan.result.IngestedTable.Reject;
import tagjoin.plan.result.IngestedTable.RejectCause;
import tagjoin.spec.Allowance;
import tagjoin.spec.CheckType;
import tagjoin.spec.TableSpec;

/**
 * Applies a table's {@code checks}. It never suggests a limit under which most rows could go.
 *
 * @param hasVersions whether a later row takes the place of an earlier one
 * @param isListed whether it holds a rule's listed pairs, of which there are often none
 */
public record TableChecker(
    TableSpec spec,
    IngestedTable table,
    FilteredTable filteredTable,
    boolean hasVersions,
    boolean isListed,
    Origins origins) {
  private static final int MISMATCHES_SHOWN = 8;

  /**
   * Returns the checks with causes before effects: a footer may be why a row is rejected, and that
   * may be why too few rows are left.
   */
  public List<Check> checks() {
    return checks(new DroppedRowsChecker(spec, filteredTable).checks());
  }

  /** Returns the checks that can be decided before {@code unique}, which can only remove rows. */
  public List<Check> checksOfIngest() {
    return spec.unique() == null ? checks() : checks(List.of());
  }

  private List<Check> checks(List<Check> ofDroppedRows) {
    List<Check> checks = new ArrayList<>(table.checks());
    RepeatedFiles.check(spec, table.inputs()).ifPresent(checks::add);
    checks.add(maxRejected());
    checks.addAll(ofDroppedRows);
    checks.add(minRows());
    checks.replaceAll(check -> check.withFinding(check.finding().about(spec.name())));
    return checks;
  }

  /** Returns warnings about what the checks allowed, such as a few rejected rows. */
  public List<Message> warnings() {
    return warnings(new DroppedRowsChecker(spec, filteredTable).warnings());
  }

  /**
   * Returns the warnings of a run that stops after ingest. Under {@code unique}, {@code where} has
   * not seen any row by then.
   */
  public List<Message> warningsOfIngest() {
    return spec.unique() == null ? warnings() : warnings(List.of());
  }

  private List<Message> warnings(List<Message> ofDroppedRows) {
    List<Message> warnings = new ArrayList<>();
    if (filteredTable.rows().count() == 0 && minRows().passed() && !isListed) {
      warnings.add(Message.of("Table '%s' has no rows.", spec.name()));
    }
    if (table.rejected().count() > 0 && maxRejected().passed()) {
      warnings.add(
          Message.of(
              "%s of '%s' rejected, as max_rejected allows. The first: %s.%s%s",
              Phrases.count(table.rejected().count(), "row"),
              spec.name(),
              describe(firstReject()),
              typeMismatches(),
              hasVersions
                  ? " If a rejected row was the latest version of its key, an older version may"
                      + " have been used instead."
                  : ""));
    }
    warnings.addAll(ofDroppedRows);
    warnings.replaceAll(warning -> warning.about(spec.name()));
    return warnings;
  }

  private Check minRows() {
    long rows = filteredTable.rows().count();
    long least = spec.checks().minRows();
    Message found =
        Message.of(
            "'%s' has %s, and min_rows is %,d.", spec.name(), Phrases.count(rows, "row"), least);
    return new Check(
        CheckType.MIN_ROWS,
        spec.name(),
        rows >= least,
        rows >= least
            ? found
            : Message.of("%s: %s %s", spec.place(), found, afterTooFewRows(rows, least)));
  }

  private String afterTooFewRows(long rows, long least) {
    long filtered = filteredTable.filtered().count();
    if (filtered > 0 && rows + filtered >= least) {
      return "Its 'where' filtered out %s. Check its values, or lower min_rows."
          .formatted(Phrases.count(filtered, "row"));
    }
    if (filteredTable.all() >= least) {
      return "Its 'unique' dropped %s. Check its columns, or lower min_rows."
          .formatted(Phrases.count(filteredTable.dropped().count(), "row"));
    }
    if (rows + table.rejected().count() >= least) {
      return "The cause is its " + Phrases.count(table.rejected().count(), "rejected row") + ".";
    }
    String drop = "Check the input (" + table.forms().get(0).first() + ")";
    return rows == 0
        ? drop + ". If the table may be empty, lower min_rows under its checks."
        : drop + ", or set checks: {min_rows: " + rows + "}.";
  }

  /**
   * A rejected record of five lines counts as five, since one stray quote can make a record of any
   * number of rows.
   */
  private Check maxRejected() {
    long records = table.rejected().count();
    long lines = table.rejectedLines();
    long all = filteredTable.all() + lines;
    Allowance most = spec.checks().maxRejected();
    boolean passed = most.allows(lines, all);
    Message found =
        Message.of(
            "'%s' has %s%s%s, and max_rejected is %s.",
            spec.name(),
            Phrases.count(records, "rejected row"),
            lines > records ? " over " + Phrases.count(lines, "line") : "",
            most.shareOf(lines, all),
            most);
    return new Check(
        CheckType.MAX_REJECTED,
        spec.name(),
        passed,
        passed
            ? found
            : Message.of(
                "%s.%s %s %s", describe(firstReject()), typeMismatches(), found, afterRejects()));
  }

  private Message afterRejects() {
    List<Message> fixes =
        Stream.concat(
                table.causes().stream()
                    .flatMap(
                        cause ->
                            cause.reason().endsWith("_fields")
                                ? cause.first().stream()
                                : cause.first().stream().limit(1)),
                table.typeMismatches().stream().map(column -> column.first().get(0)))
            .map(Reject::fix)
            .filter(Objects::nonNull)
            .distinct()
            .limit(MISMATCHES_SHOWN)
            .toList();
    if (firstReject().fix() != null) {
      return Message.join(" ", fixes);
    }
    Message next =
        table.rejectedLines() > filteredTable.all()
            ? Message.of(
                "That is most of the table, so raising max_rejected would not help. Fix the file,"
                    + " or the table's %s.",
                table.typeMismatches().isEmpty() ? "settings" : "'types'")
            : Message.of(
                "Fix the file, or %s.",
                SettingChange.ofTable("checks.max_rejected", table.rejectedLines()).after("set"));
    return Message.join(" ", Stream.concat(Stream.of(next), fixes.stream()).toList());
  }

  /** Names every column that has values of the wrong type, unless the first reject says it all. */
  private Message typeMismatches() {
    List<RejectCause> columns = table.typeMismatches();
    if (columns.isEmpty()
        || (columns.size() == 1 && columns.get(0).first().get(0).equals(firstReject()))) {
      return Message.of("");
    }
    List<Message> each = new ArrayList<>();
    for (RejectCause column : columns) {
      Message count = Message.of("%,d in '%s'", column.count(), column.reason());
      Reject first = column.first().get(0);
      each.add(
          each.size() < MISMATCHES_SHOWN && !first.equals(firstReject())
              ? Message.of("%s (%s)", count, describe(first))
              : count);
    }
    return Message.of(" Values of the wrong type: %s.", Message.join(", ", each));
  }

  private Reject firstReject() {
    return table.causes().get(0).first().get(0);
  }

  private Message describe(Reject reject) {
    return Message.of("%s: %s", origins.placeOf(reject.origin()), reject.problem());
  }
}
