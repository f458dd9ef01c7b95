package tagjoin.plan.column;

import java.util.ArrayList;
import java.util.List;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.text.Texts;
import tagjoin.spec.OutputSpec;
import tagjoin.spec.OutputSpec.Selection;

/** The output's columns: those that {@code select} lists, or else all that are shown. */
public final class SelectedColumns {
  private SelectedColumns() {}

  public static List<ScopedColumn> of(OutputSpec output, Scope scope) {
    if (output.select().isEmpty()) {
      return scope.shown().stream().map(scoped -> scoped.usableAt(output.place())).toList();
    }
    List<ScopedColumn> selected = new ArrayList<>();
    UniqueNames names = new UniqueNames();
    for (Selection selection : output.select()) {
      for (ScopedColumn scoped : meantBy(selection, scope)) {
        String name = nameFor(scoped.usableAt(selection.place()), selection, selected, names);
        names.take(name);
        selected.add(scoped.shownAs(name));
      }
    }
    return selected;
  }

  private static List<ScopedColumn> meantBy(Selection selection, Scope scope) {
    String name = selection.column();
    List<Integer> candidates = scope.candidatesToSelect(name);
    if (selection.as() == null && candidates.isEmpty()) {
      if (name.equals("*")) {
        return scope.shown();
      }
      List<ScopedColumn> ofTable =
          scope.scopedColumns().stream()
              .filter(scoped -> scoped.isInTheFiles() && name.equals(scoped.table() + ".*"))
              .toList();
      if (!ofTable.isEmpty()) {
        return ofTable;
      }
    }
    return List.of(scope.scopedColumns().get(scope.theOne(candidates, name, selection.place())));
  }

  private static String nameFor(
      ScopedColumn scoped, Selection selection, List<ScopedColumn> earlier, UniqueNames names) {
    String as = selection.as();
    boolean byOutputName =
        Texts.caseless(selection.column()).equals(Texts.caseless(scoped.column().name()));
    String name = as != null ? as : byOutputName ? scoped.column().name() : scoped.source();
    if (!names.isTaken(name)) {
      return name;
    }
    String table = scoped.table();
    if (as == null
        && table != null
        && earlier.stream().noneMatch(other -> other.mapping().equals(scoped.mapping()))) {
      return names.rename(table, name);
    }
    throw TagjoinException.wrongJob(
        "%s: The output would have two columns called '%s'. Rename one with 'as'.",
        selection.place(), name);
  }
}
