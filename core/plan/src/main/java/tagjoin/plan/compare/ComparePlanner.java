package tagjoin.plan.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.key.How;
import tagjoin.data.key.KeyPart;
import tagjoin.data.text.Notation;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.NameIndex;
import tagjoin.plan.column.KeyColumns;
import tagjoin.plan.column.Scope;
import tagjoin.plan.column.ScopedColumn;
import tagjoin.plan.column.UnknownColumn;
import tagjoin.spec.Compare;
import tagjoin.spec.KeySpec;
import tagjoin.spec.Side;
import tagjoin.spec.Tolerance;

/**
 * Resolves the names in a join's {@code compare}, and under {@code all} finds the other columns.
 */
public final class ComparePlanner {
  private final Compare compare;
  private final Scope left;
  private final Scope right;
  private final List<ComparedColumn> columns = new ArrayList<>();

  public ComparePlanner(Compare compare, Scope left, Scope right) {
    this.compare = compare;
    this.left = left;
    this.right = right;
  }

  /** Plans the comparison. {@code matched} gives the columns that the join itself matches on. */
  public ComparePlan plan(Function<Side, IntStream> matched, boolean skipsSame) {
    for (Compare.Entry entry : compare.columns()) {
      KeyColumns found = KeyColumns.resolve(List.of(entry.columns()), left, right);
      add(entry, found.left().get(0), found.right().get(0), true);
    }
    if (!compare.all()) {
      return new ComparePlan(columns, List.of(), List.of(), skipsSame);
    }
    refuseUnknownExceptions();
    Set<Integer> onLeft = freeColumns(Side.LEFT, matched.apply(Side.LEFT));
    Set<Integer> onRight = freeColumns(Side.RIGHT, matched.apply(Side.RIGHT));
    NameIndex rightNames = new NameIndex(namesIn(right));
    // If both "Name" and "name" exist, the one spelt exactly like the right column is paired first.
    Set<String> spelt = Set.copyOf(namesIn(right));
    List<String> nested = new ArrayList<>();
    for (int l :
        onLeft.stream()
            .sorted(Comparator.comparing(own -> !spelt.contains(left.column(own).name())))
            .toList()) {
      List<Integer> partners = rightNames.find(left.column(l).name());
      if (partners.size() == 1 && onRight.remove(partners.get(0))) {
        onLeft.remove(l);
        if (isNested(left, l) || isNested(right, partners.get(0))) {
          nested.add(left.column(l).name());
        } else {
          addByName(l, partners.get(0));
        }
      }
    }
    refuse(nested);
    columns.sort(Comparator.comparingInt(column -> column.left().column()));
    return new ComparePlan(
        columns,
        onLeft.stream().map(l -> left.column(l).name()).toList(),
        onRight.stream().map(r -> right.column(r).name()).toList(),
        skipsSame);
  }

  /** Returns a side's columns that are not a key, not listed, and not under {@code except}. */
  private Set<Integer> freeColumns(Side side, IntStream matched) {
    Set<Integer> free =
        IntStream.range(0, side.pick(left, right).shown().size())
            .boxed()
            .collect(Collectors.toCollection(TreeSet::new));
    NameIndex names = new NameIndex(namesIn(side.pick(left, right)));
    matched.forEach(free::remove);
    columns.forEach(column -> free.remove(column.part(side).column()));
    compare.except().forEach(name -> names.find(name).forEach(free::remove));
    return free;
  }

  private void refuseUnknownExceptions() {
    List<String> known =
        Stream.of(left, right).flatMap(scope -> namesIn(scope).stream()).distinct().toList();
    NameIndex names = new NameIndex(known);
    for (String name : compare.except()) {
      if (names.find(name).isEmpty()) {
        List<String> tables =
            Stream.concat(left.tables().stream(), right.tables().stream()).toList();
        throw new UnknownColumn(compare.place(), "except", name, tables, known);
      }
    }
  }

  private static boolean isNested(Scope scope, int position) {
    return scope.column(position).type().kind() == ColumnType.Kind.NESTED;
  }

  private void refuse(List<String> nested) {
    if (!nested.isEmpty()) {
      List<String> except = Stream.concat(compare.except().stream(), nested.stream()).toList();
      throw TagjoinException.wrongJob(
          "%s: A column that is nested, or of a rare type such as an interval, cannot be compared."
              + " To leave out %s, %s.",
          compare.place(),
          Phrases.some(nested.stream().map(name -> "'" + name + "'").toList()),
          SettingChange.ofJoin(
                  "compare",
                  new Compare(true, except, List.of(), compare.cancelsRepeats(), compare.place())
                      .asYaml(compare.columns()))
              .after("set"));
    }
  }

  private void addByName(int l, int r) {
    ColumnType leftType = left.column(l).type();
    ColumnType rightType = right.column(r).type();

    ScopedColumn scoped = left.scopedColumns().get(l);
    String leftName =
        left.candidates(scoped.column().name()).size() == 1
            ? scoped.column().name()
            : scoped.qualifiedName();
    add(
        new Compare.Entry(KeySpec.of(leftName, right.column(r).name(), compare.place()), null),
        KeyColumns.part(l, null, Notation.PLAIN, leftType, rightType),
        KeyColumns.part(r, null, Notation.PLAIN, rightType, leftType),
        false);
  }

  private void add(Compare.Entry entry, KeyPart l, KeyPart r, boolean listed) {
    String name = left.column(l.column()).name();
    FileLine place = entry.columns().place();
    if (listed && columns.stream().anyMatch(other -> other.left().column() == l.column())) {
      throw TagjoinException.wrongJob("%s: '%s' is compared twice. Remove one.", place, name);
    }
    if (listed && !new NameIndex(compare.except()).find(name).isEmpty()) {
      throw TagjoinException.wrongJob(
          "%s: '%s' is listed both as a column to compare and under 'except'. Remove one.",
          place, name);
    }
    for (ColumnType type :
        List.of(left.column(l.column()).type(), right.column(r.column()).type())) {
      Tolerance within = entry.within();
      if (within != null && !within.isATime() && !type.isNumber() && !type.isText()) {
        throw TagjoinException.wrongJob(
            "%s: 'within' is a number, and '%s' is of type %s. Give it a unit, as in 2s, or remove"
                + " it.",
            place, name, type);
      }
    }
    // Unlike a key, text with no HOW must be the same bytes.
    boolean exact =
        entry.columns().how() == null
            && l.byValue() == null
            && l.prefix() == null
            && r.prefix() == null;
    columns.add(
        new ComparedColumn(name, exact ? asBytes(l) : l, exact ? asBytes(r) : r, entry, listed));
  }

  private static KeyPart asBytes(KeyPart part) {
    return KeyPart.ofText(part.column(), How.EXACT, Notation.PLAIN);
  }

  private static List<String> namesIn(Scope scope) {
    return scope.shown().stream().map(scoped -> scoped.column().name()).toList();
  }
}
