package tagjoin.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import tagjoin.data.key.KeyPart;
import tagjoin.data.type.Column;
import tagjoin.plan.column.JoinedColumns;
import tagjoin.plan.column.KeyColumns;
import tagjoin.plan.column.Scope;
import tagjoin.plan.column.ScopedColumn;
import tagjoin.plan.column.SelectedColumns;
import tagjoin.plan.compare.ComparePlanner;
import tagjoin.spec.Compare;
import tagjoin.spec.JobSpec;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.Side;

/** Resolves a job's column names against its tables' columns, before any row is read. */
public final class JoinPlanner {
  private JoinPlanner() {}

  public static List<JoinStep> plan(JobSpec job, Function<String, List<Column>> columnsOf) {
    List<JoinStep> steps = new ArrayList<>();
    Scope left = Scope.of(job.from(), columnsOf.apply(job.from()));
    List<String> leftTables = new ArrayList<>(List.of(job.from()));
    for (JoinSpec join : job.joins()) {
      Scope right = Scope.of(join.table(), columnsOf.apply(join.table()));
      KeyColumns key = KeyColumns.resolve(join.on(), left, right);

      Scope result = new JoinedColumns(join, left, right, key).scope();
      boolean last = steps.size() == job.joins().size() - 1;
      List<ScopedColumn> written =
          last ? SelectedColumns.of(job.output(), result) : result.scopedColumns();
      JoinInput leftInput =
          new JoinInput(
              steps.isEmpty() ? sourceOf(job, job.from()) : steps.get(steps.size() - 1).name(),
              leftTables,
              left.columns(),
              left.shown().size(),
              key.left());
      JoinInput rightInput =
          new JoinInput(
              sourceOf(job, join.table()),
              List.of(join.table()),
              right.columns(),
              right.scopedColumns().size(),
              key.right());
      JoinKind kind = JoinKind.resolve(join, left, right);
      Function<Side, IntStream> matchedOn =
          side ->
              IntStream.concat(
                  side.pick(key.left(), key.right()).stream().mapToInt(KeyPart::column),
                  kind.otherColumns(side));
      boolean skipsSame = last && job.output().skipSame() != null;
      Compare compare = join.compare();
      steps.add(
          new JoinStep(
              steps.size() + 1,
              join,
              kind,
              leftInput,
              rightInput,
              compare == null
                  ? null
                  : new ComparePlanner(compare, left, right).plan(matchedOn, skipsSame),
              written.stream().map(ScopedColumn::mapping).toList(),
              written.stream().map(ScopedColumn::column).toList(),
              last ? job.output().parts() : null));
      left = result;
      leftTables.add(join.table());
    }
    return steps;
  }

  private static String sourceOf(JobSpec job, String table) {
    return job.tables().stream().anyMatch(own -> own.name().equals(table) && own.unique() != null)
        ? UniqueStep.nameFor(table)
        : table;
  }
}
