package tagjoin.validate.check;

import java.util.ArrayList;
import java.util.List;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.data.type.ColumnType;
import tagjoin.plan.result.Check;
import tagjoin.plan.result.FilteredTable;
import tagjoin.plan.where.Filter;
import tagjoin.spec.Allowance;
import tagjoin.spec.CheckType;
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
      checks.add(check(CheckType.MAX_DROPPED, "dropped", "unique", maxDropped, dropped, all));
    }
    Allowance maxFiltered = spec.checks().maxFiltered();
    if (maxFiltered != null) {
      long filtered = filteredTable.filtered().count();
      checks.add(
          check(CheckType.MAX_FILTERED, "filtered", "where", maxFiltered, filtered, all - dropped));
    }
    return checks;
  }

  private Check check(
      CheckType type, String fate, String setting, Allowance most, long rows, long outOf) {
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
    Message failure =
        Message.of(
            "%s: %s Check the input and '%s', or raise max_%s.",
            spec.place(), found, setting, fate);
    return new Check(type, spec.name(), passed, passed ? found : failure);
  }

  /**
   * Warns of each value in {@code where} that no row has, or that rows have in another letter case.
   * It is often misspelt.
   */
  List<Message> warnings() {
    List<Message> warnings = new ArrayList<>();
    for (Condition condition : spec.conditions()) {
      List<String> inAnotherCase = new ArrayList<>();
      List<String> unseen = new ArrayList<>();
      for (String value : condition.listed()) {
        if (saw(condition, value, true)) {
          inAnotherCase.add(value);
        } else if (!saw(condition, value, false)) {
          unseen.add(value);
        }
      }
      if (!inAnotherCase.isEmpty()) {
        warnings.add(
            Message.of(
                "%s: Some rows of '%s' have %s in '%s' in another letter case, and 'where' is"
                    + " case-sensitive. If they mean the same, list each spelling.",
                condition.place(), spec.name(), Message.key(inAnotherCase), condition.column()));
      }
      if (!unseen.isEmpty()) {
        warnings.add(unseen(condition, unseen));
      }
    }
    return filteredTable.all() == 0 ? List.of() : warnings;
  }

  private Message unseen(Condition condition, List<String> values) {
    ColumnType type = spec.settings().types().getOrDefault(condition.column(), ColumnType.STRING);
    String next =
        values.stream().anyMatch(value -> value.equalsIgnoreCase("null"))
            ? "For empty cells, write {is: empty} or {is: filled}."
            : type.kind() == ColumnType.Kind.TIMESTAMP
                ? "In a timestamp column, a date matches only midnight. For a whole day, use 'from'"
                    + " and 'through'."
                : "Check the spelling.";
    return Message.of(
        "%s: No row of '%s' has %s in '%s', which 'where' lists. %s",
        condition.place(), spec.name(), Message.key(values), condition.column(), next);
  }

  private boolean saw(Condition condition, String value, boolean inAnotherCase) {
    Filter.Listed listed = new Filter.Listed(condition.column(), value, inAnotherCase);
    return filteredTable.seen().contains(listed);
  }
}
