package tagjoin.core.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tagjoin.core.compare.ComparedColumn;
import tagjoin.core.job.Compare;
import tagjoin.core.job.How;
import tagjoin.core.job.KeySpec;
import tagjoin.core.job.Side;
import tagjoin.core.key.KeyPart;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.message.Words;
import tagjoin.core.storage.Place;
import tagjoin.core.text.Notation;
import tagjoin.core.type.ColumnType;
import tagjoin.core.type.NameIndex;

/**
 * Resolves the names in a join's {@code compare}, and under {@code all} finds the other columns.
 */
final class ComparePlanner {
  private final Compare compare;
  private final Scope left;
  private final Scope right;
  private final List<ComparedColumn> columns = new ArrayList<>();

  ComparePlanner(Compare compare, Scope left, Scope right) {
    this.compare = compare;
    this.left = left;
    this.right = right;
  }

  /** The inputs say which columns the join itself compares. */
  ComparePlan plan(JoinInput leftInput, JoinInput rightInput, boolean skipsSame) {
    for (Compare.Entry entry : compare.columns()) {
      KeyColumns found = KeyColumns.resolve(List.of(entry.columns()), left, right);
      add(entry, found.left().get(0), found.right().get(0), true);
    }
    if (!compare.all()) {
      return new ComparePlan(columns, List.of(), List.of(), skipsSame);
    }
    refuseUnknownExceptions();
    Set<Integer> onLeft = freeColumns(Side.LEFT, leftInput);
    Set<Integer> onRight = freeColumns(Side.RIGHT, rightInput);
    NameIndex rightNames = new NameIndex(namesIn(right));
    for (int l : List.copyOf(onLeft)) {
      List<Integer> partners = rightNames.find(nameOf(left, l));
      if (partners.size() == 1 && onRight.remove(partners.get(0))) {
        onLeft.remove(l);
        addByName(l, partners.get(0));
      }
    }
    columns.sort(Comparator.comparingInt(column -> column.left().column()));
    return new ComparePlan(
        columns,
        onLeft.stream().map(l -> nameOf(left, l)).toList(),
        onRight.stream().map(r -> nameOf(right, r)).toList(),
        skipsSame);
  }

  /** Those that are no key, not listed, and not under {@code except}. */
  private Set<Integer> freeColumns(Side side, JoinInput input) {
    Set<Integer> free =
        IntStream.range(0, input.shown()).boxed().collect(Collectors.toCollection(TreeSet::new));
    NameIndex names = new NameIndex(namesIn(side.pick(left, right)));
    input.matchedColumns().forEach(free::remove);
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
        throw TagjoinException.wrongJob(
            "%s: 'except' names '%s', which neither side has. %s",
            compare.place(), name, Words.didYouMean(name, known));
      }
    }
  }

  private void addByName(int l, int r) {
    ColumnType leftType = typeOf(left, l);
    ColumnType rightType = typeOf(right, r);
    if (leftType.kind() == ColumnType.Kind.NESTED || rightType.kind() == ColumnType.Kind.NESTED) {
      throw TagjoinException.wrongJob(
          "%s: Column '%s' is nested, or of a rare type such as an interval, so it cannot be"
              + " compared. List it under 'except'.",
          compare.place(), nameOf(left, l));
    }
    Slot slot = left.slots().get(l);
    String leftName =
        left.candidates(slot.column().name()).size() == 1
            ? slot.column().name()
            : slot.qualifiedName();
    KeySpec names =
        new KeySpec(
            new KeySpec.KeyColumn(leftName, Notation.PLAIN, null),
            new KeySpec.KeyColumn(nameOf(right, r), Notation.PLAIN, null),
            null,
            compare.place());
    add(
        new Compare.Entry(names, null),
        KeyColumns.part(l, null, Notation.PLAIN, leftType, rightType),
        KeyColumns.part(r, null, Notation.PLAIN, rightType, leftType),
        false);
  }

  private void add(Compare.Entry entry, KeyPart l, KeyPart r, boolean listed) {
    String name = nameOf(left, l.column());
    Place place = entry.columns().place();
    if (listed && columns.stream().anyMatch(other -> other.left().column() == l.column())) {
      throw TagjoinException.wrongJob("%s: '%s' is compared twice. Remove one.", place, name);
    }
    for (ColumnType type : List.of(typeOf(left, l.column()), typeOf(right, r.column()))) {
      if (entry.within() != null && !type.isNumber() && !type.isText()) {
        throw TagjoinException.wrongJob(
            "%s: 'within' is for numbers, and '%s' is of type %s. Remove it.", place, name, type);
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
    return scope.shown().stream().map(slot -> slot.column().name()).toList();
  }

  private static String nameOf(Scope scope, int position) {
    return scope.slots().get(position).column().name();
  }

  private static ColumnType typeOf(Scope scope, int position) {
    return scope.slots().get(position).column().type();
  }
}
