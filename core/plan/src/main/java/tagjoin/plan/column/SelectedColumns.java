package tagjoin.plan.column;

import java.util.ArrayList;
import java.util.List;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.text.Texts;
import tagjoin.data.type.Column;
import tagjoin.spec.OutputSpec;
import tagjoin.spec.OutputSpec.Selection;

/** The output's columns: those that {@code select} lists, or else all that are shown. */
public final class SelectedColumns {
  private SelectedColumns() {}

  public static List<Slot> of(OutputSpec output, Scope scope) {
    if (output.select().isEmpty()) {
      return scope.shown().stream().map(slot -> slot.usableAt(output.place())).toList();
    }
    List<Slot> selected = new ArrayList<>();
    UniqueNames names = new UniqueNames();
    for (Selection selection : output.select()) {
      for (Slot slot : meantBy(selection, scope)) {
        String name = nameFor(slot.usableAt(selection.place()), selection, selected, names);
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
}
