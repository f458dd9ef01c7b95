package tagjoin.report.advice;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.SettingChange;
import tagjoin.data.key.How;
import tagjoin.spec.Compare;
import tagjoin.validate.diagnose.Reason;

/**
 * Finds the compared columns whose cells differ only in how they are written, as "1.50" and "1.5"
 * do, and suggests one {@code compare} setting that fixes them all.
 */
public record CompareAdvice(JoinSummary join) {
  private static final int COLUMNS_TOLD = 4;

  /** A setting for more columns than this is too long to read or to paste. */
  private static final int COLUMNS_FIXED = 30;

  /**
   * A {@code compare} entry that would make {@code cells} of a column's differing cells equal.
   * {@code fault} says in words how they differ now.
   */
  private record Fix(Compare.Entry entry, long cells, String fault) {}

  public Optional<Message> line() {
    List<Compare.Entry> entries = new ArrayList<>();
    List<String> told = new ArrayList<>();
    for (JoinSummary.Compared column : join.compared()) {
      Optional<Fix> fix =
          Stream.of(chain(column), byValue(column), marks(column))
              .flatMap(some -> some)
              .filter(own -> own.cells() > 0)
              .max(Comparator.comparingLong(Fix::cells));
      if (fix.isPresent() && told.size() < COLUMNS_FIXED) {
        entries.add(fix.get().entry());
      } else if (column.plan().listed()) {
        entries.add(column.plan().entry());
      }
      fix.ifPresent(found -> told.add(tell(column, found)));
    }
    if (told.isEmpty() || !join.isCompared()) {
      return Optional.empty();
    }
    return Optional.of(
        Message.of(
            "%s%s. To ignore such differences in %s, %s.",
            told.stream().limit(COLUMNS_TOLD).collect(joining("; ")),
            told.size() > COLUMNS_TOLD
                ? "; and likewise " + Phrases.count(told.size() - COLUMNS_TOLD, "more column")
                : "",
            told.size() > COLUMNS_FIXED
                ? "the first " + COLUMNS_FIXED + " columns"
                : told.size() == 1 ? "that column" : "those columns",
            SettingChange.ofJoin(
                    "compare", requireNonNull(join.step().spec().compare()).asYaml(entries))
                .after("set")));
  }

  /** Suggests one chain of {@code ignore-} rules that covers all of the column's near misses. */
  private static Stream<Fix> chain(JoinSummary.Compared column) {
    Map<How, Long> fixes = new HashMap<>(column.found().fixes());
    fixes.keySet().removeIf(how -> how.as() != How.As.TEXT);
    How how = fixes.keySet().stream().reduce(column.plan().left().how(), How::and);
    String what =
        column.found().differentBy(Reason.SPELLING) == 0
            ? "letter case"
            : how.ignored().isEmpty() ? "padding" : "spelling";
    return Stream.of(
        new Fix(
            column.plan().entry().with(how),
            fixes.values().stream().mapToLong(Long::longValue).sum(),
            "differs only by " + what));
  }

  /**
   * Suggests comparing as numbers or dates. A column that already has {@code ignore-} rules is left
   * alone, since its other cells may be equal only because of them.
   */
  private static Stream<Fix> byValue(JoinSummary.Compared column) {
    return Stream.of(How.NUMBER, How.DATE)
        .filter(how -> column.plan().left().how().ignored().isEmpty())
        .map(
            how ->
                new Fix(
                    column.plan().entry().with(how),
                    column.found().fixes().getOrDefault(how, 0L),
                    "differs only by how " + how + "s are written"));
  }

  private static Stream<Fix> marks(JoinSummary.Compared column) {
    Compare.Entry entry = column.plan().entry().with(How.NUMBER);
    return column.found().marks().entrySet().stream()
        .map(
            marks ->
                new Fix(
                    new Compare.Entry(marks.getKey().appliedTo(entry.columns()), entry.within()),
                    marks.getValue(),
                    "has different decimal or thousands marks"))
        .filter(fix -> !fix.entry().equals(entry));
  }

  private static String tell(JoinSummary.Compared column, Fix fix) {
    long all = column.found().different();
    String cells =
        " in " + Phrases.number(fix.cells()) + " of its " + Phrases.count(all, "differing cell");
    return "'" + column.plan().name() + "' " + fix.fault() + (fix.cells() == all ? "" : cells);
  }
}
