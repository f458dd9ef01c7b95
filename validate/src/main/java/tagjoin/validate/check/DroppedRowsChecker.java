package tagjoin.validate.check;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.data.type.ColumnType;
import tagjoin.plan.result.Check;
import tagjoin.plan.result.FilteredTable;
import tagjoin.plan.where.Filter;
import tagjoin.spec.Allowance;
import tagjoin.spec.Condition;
import tagjoin.spec.TableSpec;

/** Applies a table's limits on what {@code unique} and {@code where} take out. */
record DroppedRowsChecker(TableSpec spec, FilteredTable filteredTable) {
  List<Check> checks() {
    List<Check> checks = new ArrayList<>();
    long all = filteredTable.all();
    long dropped = filteredTable.dropped().count();
    Allowance maxDropped = spec.checks().maxDropped();
    if (maxDropped != null) {
      checks.add(check("dropped", "unique", maxDropped, dropped, all));
    }
    Allowance maxFiltered = spec.checks().maxFiltered();
    if (maxFiltered != null) {
      long filtered = filteredTable.filtered().count();
      checks.add(check("filtered", "where", maxFiltered, filtered, all - dropped));
    }
    return checks;
  }

  private Check check(String fate, String setting, Allowance most, long rows, long outOf) {
    boolean passed = most.allows(rows, outOf);
    Message found =
        Message.of(
            "'%s' %s %,d of %s of '%s'%s, and max_%s is %s.",
            setting,
            fate,
            rows,
            Phrases.count(outOf, "row"),
            spec.name(),
            most.shareOf(rows, outOf),
            fate,
            most);
    return new Check(
        spec.name() + ".max_" + fate,
        passed,
        passed
            ? found
            : Message.of(
                "%s: %s Check the drop and '%s', or raise it.", spec.place(), found, setting));
  }

  /** A value that no row has is often misspelt, and then the test does nothing or takes all. */
  Stream<Message> warnings() {
    return spec.conditions().stream()
        .filter(condition -> filteredTable.all() > 0)
        .flatMap(condition -> Stream.concat(inAnotherCase(condition), unseen(condition)));
  }

  private Stream<Message> inAnotherCase(Condition condition) {
    List<String> values =
        condition.listed().stream()
            .filter(value -> saw(condition, value, true))
            .map(Phrases::quoted)
            .toList();
    return values.isEmpty()
        ? Stream.of()
        : Stream.of(
            Message.of(
                "%s: Some rows of '%s' have %s in '%s' in another letter case, which 'where' takes"
                    + " for another value. If it is the same, list each spelling.",
                condition.place(),
                spec.name(),
                Message.ofKeys(Phrases.some(values)),
                condition.column()));
  }

  private Stream<Message> unseen(Condition condition) {
    List<String> values =
        condition.listed().stream()
            .filter(value -> !saw(condition, value, false) && !saw(condition, value, true))
            .toList();
    String next =
        values.stream().anyMatch(value -> value.equalsIgnoreCase("null"))
            ? "For empty cells, write {is: empty} or {is: filled}."
            : spec.settings().types().getOrDefault(condition.column(), ColumnType.STRING).kind()
                    == ColumnType.Kind.TIMESTAMP
                ? "Against a timestamp a date is its midnight; for a whole day, use 'from' and"
                    + " 'through'."
                : "Check the spelling.";
    return values.isEmpty()
        ? Stream.of()
        : Stream.of(
            Message.of(
                "%s: No row of '%s' has %s in '%s', which 'where' lists. %s",
                condition.place(),
                spec.name(),
                Message.ofKeys(Phrases.some(values.stream().map(Phrases::quoted).toList())),
                condition.column(),
                next));
  }

  private boolean saw(Condition condition, String value, boolean inAnotherCase) {
    return filteredTable
        .seen()
        .contains(new Filter.Listed(condition.column(), value, inAnotherCase));
  }
}
