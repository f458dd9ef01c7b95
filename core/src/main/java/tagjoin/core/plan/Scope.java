package tagjoin.core.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.core.compare.PairStatus;
import tagjoin.core.message.Change;
import tagjoin.core.message.Message;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.message.Words;
import tagjoin.core.storage.Place;
import tagjoin.core.type.Column;
import tagjoin.core.type.NameIndex;

/** The columns that a name in the job file can mean at one point. */
record Scope(List<Slot> slots) {
  Scope {
    slots = List.copyOf(slots);
  }

  static Scope of(String table, List<Column> columns) {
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

  List<Column> columns() {
    return slots.stream().map(Slot::column).toList();
  }

  List<Slot> shown() {
    return slots.stream().filter(Slot::shown).toList();
  }

  List<String> tables() {
    return slots.stream().map(Slot::table).filter(Objects::nonNull).distinct().toList();
  }

  /** The position of the one column that {@code name} means. */
  int find(String name, Place place) {
    return theOne(candidates(name), name, place);
  }

  int theOne(List<Integer> found, String name, Place place) {
    if (found.size() > 1) {
      throw TagjoinException.wrongJob(
          "%s: Column '%s' is ambiguous. Write one of %s.",
          place, name, Words.some(found.stream().map(i -> slots.get(i).qualifiedName()).toList()));
    }
    if (found.isEmpty()) {
      throw unknown(name, place);
    }
    return found.get(0);
  }

  List<Integer> candidates(String name) {
    List<Integer> found = new ArrayList<>();
    List<@Nullable String> tables = new ArrayList<>(tables());
    tables.add(null);
    for (String table : tables) {
      found.addAll(
          matching(
              name, slot -> slot.shown() && Objects.equals(slot.table(), table), Slot::source));
    }
    if (found.isEmpty()) {
      found.addAll(matching(name, slot -> slot.role() != Slot.Role.STATUS, Slot::qualifiedName));
    }
    if (found.isEmpty()) {
      found.addAll(matching(name, Slot::shown, slot -> slot.column().name()));
    }
    return found;
  }

  /**
   * The same for {@code select}. There "_status" is a join's, and "TABLE._status" too unless the
   * table has such a column.
   */
  List<Integer> candidatesToSelect(String name) {
    Predicate<Slot> isStatus = slot -> slot.role() == Slot.Role.STATUS;
    return Stream.of(
            matching(name, isStatus, Slot::source),
            candidates(name),
            matching(name, isStatus, Slot::qualifiedName))
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private List<Integer> matching(
      String name, Predicate<Slot> among, Function<Slot, String> nameOf) {
    List<Integer> positions =
        IntStream.range(0, slots.size()).filter(i -> among.test(slots.get(i))).boxed().toList();
    List<String> names = positions.stream().map(i -> nameOf.apply(slots.get(i))).toList();
    return new NameIndex(names).find(name).stream().map(positions::get).toList();
  }

  private TagjoinException unknown(String name, Place place) {
    if (name.equals(PairStatus.COLUMN)) {
      return TagjoinException.wrongJob(
          "%s: '%s' is for 'select', in a job whose join has 'compare'. %s, or remove it.",
          place, name, Change.ofJoin("compare", "all").inPlaceOf("Add that"));
    }
    List<String> known =
        shown().stream().map(name.contains(".") ? Slot::qualifiedName : Slot::source).toList();
    // In a file that lacks its header, the names are a row of data.
    Message next =
        Words.nearest(name, known)
            .map(near -> Message.of("Did you mean '%s'?", near))
            .orElseGet(
                () ->
                    Message.of(
                        "The columns are %s.%s If a file has no header, %s.",
                        Message.values(known),
                        tables().size() == 1
                            ? " If the two sides call it differently, write LEFT=RIGHT."
                            : "",
                        Change.ofNames(known.size())
                            .inPlaceOf("name its columns under 'columns'")
                            .about(tables().get(0))));
    return TagjoinException.wrongJob(
        "%s: There is no column '%s' in %s. %s", place, name, String.join(" or ", tables()), next);
  }
}
