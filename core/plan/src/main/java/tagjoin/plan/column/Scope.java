package tagjoin.plan.column;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import tagjoin.common.message.Change;
import tagjoin.common.message.Message;
import tagjoin.common.message.Place;
import tagjoin.common.message.TagjoinException;
import tagjoin.common.message.Words;
import tagjoin.data.type.Column;
import tagjoin.data.type.NameIndex;

/** The columns that a name in the job file can mean at one point. */
public final class Scope {
  private final List<Slot> slots;
  private final List<Slot> shown;
  private final List<String> tables;

  // Each is made once, since a job may ask for each of ten thousand names.
  private final List<Names> bySource = new ArrayList<>();
  private final Names byQualifiedName;
  private final Names byOutputName;
  private final Names statuses;
  private final Names qualifiedStatuses;

  /** Some of the slots, by one of their names. */
  private final class Names {
    private final List<Integer> positions;
    private final NameIndex index;

    Names(Predicate<Slot> among, Function<Slot, String> nameOf) {
      positions =
          IntStream.range(0, slots.size()).filter(i -> among.test(slots.get(i))).boxed().toList();
      index = new NameIndex(positions.stream().map(slots::get).map(nameOf).toList());
    }

    public List<Integer> find(String name) {
      return index.find(name).stream().map(positions::get).toList();
    }
  }

  Scope(List<Slot> slots) {
    this.slots = List.copyOf(slots);
    this.shown = slots.stream().filter(Slot::shown).toList();
    this.tables = slots.stream().map(Slot::table).filter(Objects::nonNull).distinct().toList();
    for (String table : tables) {
      bySource.add(new Names(slot -> slot.shown() && table.equals(slot.table()), Slot::source));
    }
    bySource.add(new Names(slot -> slot.shown() && slot.table() == null, Slot::source));
    Predicate<Slot> isStatus = slot -> slot.role() == Slot.Role.STATUS;
    this.byQualifiedName = new Names(isStatus.negate(), Slot::qualifiedName);
    this.byOutputName = new Names(Slot::shown, slot -> slot.column().name());
    this.statuses = new Names(isStatus, Slot::source);
    this.qualifiedStatuses = new Names(isStatus, Slot::qualifiedName);
  }

  public List<Slot> slots() {
    return slots;
  }

  public static Scope of(String table, List<Column> columns) {
    return new Scope(
        IntStream.range(0, columns.size())
            .mapToObj(
                i ->
                    new Slot(
                        columns.get(i),
                        table,
                        columns.get(i).name(),
                        Slot.Role.SHOWN,
                        Pick.fromRight(i)))
            .toList());
  }

  public List<Column> columns() {
    return slots.stream().map(Slot::column).toList();
  }

  public List<Slot> shown() {
    return shown;
  }

  public List<String> tables() {
    return tables;
  }

  /** The position of the one column that {@code name} means. */
  public int find(String name, Place place) {
    return theOne(candidates(name), name, place);
  }

  int theOne(List<Integer> found, String name, Place place) {
    if (found.size() > 1) {
      throw TagjoinException.wrongJob(
          "%s: Column '%s' is ambiguous. Write one of %s.",
          place,
          name,
          Message.ofKeys(
              Words.some(found.stream().map(i -> slots.get(i).qualifiedName()).toList())));
    }
    if (found.isEmpty()) {
      throw unknown(name, place);
    }
    return found.get(0);
  }

  public List<Integer> candidates(String name) {
    return firstOf(
        bySource.stream().flatMap(names -> names.find(name).stream()).toList(),
        byQualifiedName.find(name),
        byOutputName.find(name));
  }

  /**
   * The same for {@code select}. There "_status" is a join's, and "TABLE._status" too unless the
   * table has such a column.
   */
  List<Integer> candidatesToSelect(String name) {
    return firstOf(statuses.find(name), candidates(name), qualifiedStatuses.find(name));
  }

  private static List<Integer> firstOf(
      List<Integer> best, List<Integer> second, List<Integer> last) {
    return !best.isEmpty() ? best : !second.isEmpty() ? second : last;
  }

  private RuntimeException unknown(String name, Place place) {
    if (name.equals(Slot.STATUS_COLUMN)) {
      return TagjoinException.wrongJob(
          "%s: '%s' is for 'select', in a job whose join has 'compare'. %s, or remove it.",
          place, name, Change.ofJoin("compare", "all").inPlaceOf("Add that"));
    }
    List<String> known =
        shown().stream().map(name.contains(".") ? Slot::qualifiedName : Slot::source).toList();
    return new UnknownColumn(place, null, name, tables, known);
  }
}
