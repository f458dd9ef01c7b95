package tagjoin.core.plan;

import java.util.ArrayList;
import java.util.List;
import tagjoin.core.job.OutputSpec;
import tagjoin.core.job.OutputSpec.Selection;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.storage.Place;
import tagjoin.core.text.Texts;
import tagjoin.core.type.Column;
import tagjoin.core.type.ColumnType;

/** The output's columns: those that {@code select} lists, or else all that are shown. */
final class SelectedColumns {
  private SelectedColumns() {}

  static List<Slot> of(OutputSpec output, Scope scope) {
    if (output.select().isEmpty()) {
      return scope.shown().stream().map(slot -> usable(slot, output.place())).toList();
    }
    List<Slot> selected = new ArrayList<>();
    UniqueNames names = new UniqueNames();
    for (Selection selection : output.select()) {
      for (Slot slot : meantBy(selection, scope)) {
        String name = nameFor(usable(slot, selection.place()), selection, selected, names);
        names.take(name);
        selected.add(
            new Slot(
                new Column(name, slot.column().type()),
                slot.table(),
                slot.source(),
                Slot.Role.SHOWN,
                slot.pick()));
      }
    }
    return selected;
  }

  private static List<Slot> meantBy(Selection selection, Scope scope) {
    String name = selection.column();
    if (selection.as() == null && scope.candidatesToSelect(name).isEmpty()) {
      if (name.equals("*")) {
        return scope.shown();
      }
      List<Slot> ofTable =
          scope.slots().stream()
              .filter(slot -> slot.role() != Slot.Role.STATUS && name.equals(slot.table() + ".*"))
              .toList();
      if (!ofTable.isEmpty()) {
        return ofTable;
      }
    }
    return List.of(
        scope.slots().get(scope.theOne(scope.candidatesToSelect(name), name, selection.place())));
  }

  private static String nameFor(
      Slot slot, Selection selection, List<Slot> earlier, UniqueNames names) {
    String as = selection.as();
    boolean byOutputName =
        Texts.caseless(selection.column()).equals(Texts.caseless(slot.column().name()));
    String name = as != null ? as : byOutputName ? slot.column().name() : slot.source();
    if (!names.isTaken(name)) {
      return name;
    }
    String table = slot.table();
    if (as == null
        && table != null
        && earlier.stream().noneMatch(other -> other.pick().equals(slot.pick()))) {
      return names.rename(table, name);
    }
    throw TagjoinException.wrongJob(
        "%s: The output would have two columns called '%s'. Rename one with 'as'.",
        selection.place(), name);
  }

  static Slot usable(Slot slot, Place place) {
    if (slot.column().type().kind() == ColumnType.Kind.NESTED) {
      throw TagjoinException.wrongJob(
          "%s: Column '%s' is nested, or of a rare type such as an interval, so it cannot be a key"
              + " or be written. Use 'select' to leave it out.",
          place, slot.qualifiedName());
    }
    return slot;
  }
}
