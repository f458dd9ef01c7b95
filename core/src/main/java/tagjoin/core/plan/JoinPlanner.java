package tagjoin.core.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import tagjoin.core.job.JobSpec;
import tagjoin.core.job.JoinSpec;
import tagjoin.core.type.Column;

/** Resolves a job's column names against its tables' columns, before any row is read. */
public final class JoinPlanner {
  private JoinPlanner() {}

  public static List<JoinStep> plan(JobSpec job, Function<String, List<Column>> columnsOf) {
    List<JoinStep> steps = new ArrayList<>();
    Scope left = Scope.of(job.from(), columnsOf.apply(job.from()));
    List<String> leftTables = new ArrayList<>(List.of(job.from()));
    for (JoinSpec join : job.joins()) {
      Scope right = Scope.of(join.table(), columnsOf.apply(join.table()));
      KeyColumns key = KeyColumns.resolve(join, left, right);
      Scope result = new JoinedColumns(join, left, right, key).scope();
      boolean last = steps.size() == job.joins().size() - 1;
      List<Slot> written = last ? SelectedColumns.of(job.output(), result) : result.slots();
      steps.add(
          new JoinStep(
              steps.size() + 1,
              join,
              new JoinInput(leftTables, left.columns(), left.shown().size(), key.left()),
              new JoinInput(
                  List.of(join.table()), right.columns(), right.slots().size(), key.right()),
              written.stream().map(Slot::pick).toList(),
              written.stream().map(Slot::column).toList(),
              last ? job.output().parts() : null));
      left = result;
      leftTables.add(join.table());
    }
    return steps;
  }
}
