package tagjoin.validate.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tagjoin.core.compare.ComparedColumn;
import tagjoin.core.job.Compare;
import tagjoin.core.job.How;
import tagjoin.core.job.KeySpec;
import tagjoin.core.job.Side;
import tagjoin.core.message.Change;
import tagjoin.core.message.Message;
import tagjoin.core.message.Words;
import tagjoin.core.text.Notation;
import tagjoin.validate.reason.Reason;

/** Says which compared columns differ only in how they are written, with one setting for all. */
public record CompareAdvice(JoinSummary join) {
  private static final int COLUMNS_TOLD = 4;

  /** So many of a column's differing cells would be the same under {@code how}. */
  private record Mend(How how, long cells) {}

  public List<Message> lines() {
    Compare compare = join.step().spec().compare();
    List<Compare.Entry> entries = new ArrayList<>();
    List<String> told = new ArrayList<>();
    List<Message> lines = new ArrayList<>();
    for (JoinSummary.Compared column : join.compared()) {
      Compare.Entry entry = column.plan().entry();
      Optional<Mend> mend = mend(column);
      if (mend.isPresent() || column.plan().listed()) {
        entries.add(mend.map(found -> entry.with(found.how())).orElse(entry));
      }
      mend.ifPresent(found -> told.add(tell(column, found)));
      if (column.found().differentBy(Reason.NUMBER_FORMAT)
          > column.found().cures().getOrDefault(How.NUMBER, 0L)) {
        lines.add(
            Message.of(
                "'%s' may differ by decimal or thousands marks. To compare it as numbers, declare"
                    + " each side's, as in %s for a decimal comma on the right.",
                column.plan().name(),
                Change.ofJoin("compare", withADecimalComma(column.plan())).alone()));
      }
    }
    if (compare != null && !told.isEmpty()) {
      lines.add(
          0,
          Message.of(
              "%s%s. To take those for the same, %s.",
              told.stream().limit(COLUMNS_TOLD).collect(joining("; ")),
              told.size() > COLUMNS_TOLD
                  ? "; and likewise " + Words.count(told.size() - COLUMNS_TOLD, "more column")
                  : "",
              Change.ofJoin("compare", compare.asYaml(entries)).after("set")));
    }
    return lines;
  }

  private String withADecimalComma(ComparedColumn changed) {
    KeySpec columns =
        changed.entry().with(How.NUMBER).columns().with(Side.RIGHT, Notation.ofNumbers(',', '.'));
    return requireNonNull(join.step().spec().compare())
        .asYaml(
            join.step().compared().stream()
                .filter(column -> column.listed() || column.equals(changed))
                .map(
                    column ->
                        column.equals(changed) ? new Compare.Entry(columns, null) : column.entry())
                .toList());
  }

  /** The chains add up to one. Numbers or dates take its place if they mend more, and lose none. */
  private static Optional<Mend> mend(JoinSummary.Compared column) {
    How now = column.plan().left().how();
    Map<How, Long> cures = column.found().cures();
    Mend chain =
        cures.entrySet().stream()
            .filter(cure -> cure.getKey().as() == How.As.TEXT)
            .map(cure -> new Mend(cure.getKey(), cure.getValue()))
            .reduce(
                new Mend(now, 0), (a, b) -> new Mend(a.how().and(b.how()), a.cells() + b.cells()));
    Stream<Mend> byValue =
        Stream.of(How.NUMBER, How.DATE)
            .filter(how -> now.ignored().isEmpty())
            .map(how -> new Mend(how, cures.getOrDefault(how, 0L)));
    return Stream.concat(Stream.of(chain), byValue)
        .filter(mend -> mend.cells() > 0)
        .max(Comparator.comparingLong(Mend::cells));
  }

  private static String tell(JoinSummary.Compared column, Mend mend) {
    long all = column.found().different();
    How how = mend.how();
    String what =
        how.isNumber() || how.isDate()
            ? "how " + how + "s are written"
            : column.found().differentBy(Reason.SPELLING) == 0
                ? "letter case"
                : how.ignored().isEmpty() ? "padding" : "spelling";
    return "'"
        + column.plan().name()
        + "' differs only by "
        + what
        + (mend.cells() == all
            ? ""
            : " in "
                + Words.number(mend.cells())
                + " of its "
                + Words.count(all, "differing cell"));
  }
}
