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

/** Says which compared columns differ only in how they are written, with one setting for all. */
public record CompareAdvice(JoinSummary join) {
  private static final int COLUMNS_TOLD = 4;

  /** A setting for more is too long to read, or to paste. */
  private static final int COLUMNS_MENDED = 30;

  /**
   * An entry that would mend so many of a column's differing cells, and what is wrong with them.
   */
  private record Mend(Compare.Entry entry, long cells, String fault) {}

  public Optional<Message> line() {
    List<Compare.Entry> entries = new ArrayList<>();
    List<String> told = new ArrayList<>();
    for (JoinSummary.Compared column : join.compared()) {
      Optional<Mend> mend =
          Stream.of(chain(column), byValue(column), marks(column))
              .flatMap(some -> some)
              .filter(own -> own.cells() > 0)
              .max(Comparator.comparingLong(Mend::cells));
      if (mend.isPresent() && told.size() < COLUMNS_MENDED) {
        entries.add(mend.get().entry());
      } else if (column.plan().listed()) {
        entries.add(column.plan().entry());
      }
      mend.ifPresent(found -> told.add(tell(column, found)));
    }
    if (told.isEmpty() || !join.isCompared()) {
      return Optional.empty();
    }
    return Optional.of(
        Message.of(
            "%s%s. To compare what %s mean, %s.",
            told.stream().limit(COLUMNS_TOLD).collect(joining("; ")),
            told.size() > COLUMNS_TOLD
                ? "; and likewise " + Phrases.count(told.size() - COLUMNS_TOLD, "more column")
                : "",
            told.size() > COLUMNS_MENDED ? "the first " + COLUMNS_MENDED : "they",
            SettingChange.ofJoin(
                    "compare", requireNonNull(join.step().spec().compare()).asYaml(entries))
                .after("set")));
  }

  /** One chain that ignores all that the column's near misses need. */
  private static Stream<Mend> chain(JoinSummary.Compared column) {
    Map<How, Long> cures = new HashMap<>(column.found().cures());
    cures.keySet().removeIf(how -> how.as() != How.As.TEXT);
    How how = cures.keySet().stream().reduce(column.plan().left().how(), How::and);
    String what =
        column.found().differentBy(Reason.SPELLING) == 0
            ? "letter case"
            : how.ignored().isEmpty() ? "padding" : "spelling";
    return Stream.of(
        new Mend(
            column.plan().entry().with(how),
            cures.values().stream().mapToLong(Long::longValue).sum(),
            "differs only by " + what));
  }

  /** Not in place of a chain, which may be why other cells are the same. */
  private static Stream<Mend> byValue(JoinSummary.Compared column) {
    return Stream.of(How.NUMBER, How.DATE)
        .filter(how -> column.plan().left().how().ignored().isEmpty())
        .map(
            how ->
                new Mend(
                    column.plan().entry().with(how),
                    column.found().cures().getOrDefault(how, 0L),
                    "differs only by how " + how + "s are written"));
  }

  private static Stream<Mend> marks(JoinSummary.Compared column) {
    Compare.Entry entry = column.plan().entry().with(How.NUMBER);
    return column.found().marks().entrySet().stream()
        .map(
            marks ->
                new Mend(
                    new Compare.Entry(marks.getKey().appliedTo(entry.columns()), entry.within()),
                    marks.getValue(),
                    "has other decimal or thousands marks"))
        .filter(mend -> !mend.entry().equals(entry));
  }

  private static String tell(JoinSummary.Compared column, Mend mend) {
    long all = column.found().different();
    return "'"
        + column.plan().name()
        + "' "
        + mend.fault()
        + (mend.cells() == all
            ? ""
            : " in "
                + Phrases.number(mend.cells())
                + " of its "
                + Phrases.count(all, "differing cell"));
  }
}
