package tagjoin.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.key.KeyPart;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.plan.carry.CarryPlan;
import tagjoin.plan.carry.OpenIndex.OpenColumn;
import tagjoin.plan.column.JoinedColumns;
import tagjoin.plan.column.KeyColumns;
import tagjoin.plan.column.Scope;
import tagjoin.plan.column.ScopedColumn;
import tagjoin.plan.column.SelectedColumns;
import tagjoin.plan.compare.ComparePlanner;
import tagjoin.spec.Carry;
import tagjoin.spec.Compare;
import tagjoin.spec.JobSpec;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.Side;

/** Resolves a job's column names against its tables' columns, before any row is read. */
public final class JoinPlanner {
  private JoinPlanner() {}

  public static List<JoinStep> plan(JobSpec job, Function<String, List<Column>> columnsOf) {
    return plan(job, columnsOf, List.of());
  }

  /** {@code ofOpenRows} follow the columns of the {@code from} table, whose files lack them. */
  static List<JoinStep> plan(
      JobSpec job, Function<String, List<Column>> columnsOf, List<OpenColumn> ofOpenRows) {
    List<JoinStep> steps = new ArrayList<>();
    Scope left =
        Scope.of(job.from(), columnsOf.apply(job.from()))
            .plusColumnsOfOpenRows(
                job.from(), ofOpenRows.stream().map(OpenColumn::column).toList());
    List<String> leftTables = new ArrayList<>(List.of(job.from()));
    for (JoinSpec join : job.joins()) {
      Scope right = Scope.of(join.table(), columnsOf.apply(join.table()));
      KeyColumns key = KeyColumns.resolve(join.on(), left, right);

      Scope result =
          new JoinedColumns(
                  join,
                  steps.isEmpty() ? left.plusPlaces(job.from(), job.output()) : left,
                  right.plusPlaces(join.table(), job.output()),
                  key)
              .scope();
      boolean last = steps.size() == job.joins().size() - 1;
      List<ScopedColumn> written =
          last ? SelectedColumns.of(job.output(), result) : result.scopedColumns();
      JoinInput leftInput =
          new JoinInput(
              steps.isEmpty() ? sourceOf(job, job.from()) : steps.get(steps.size() - 1).name(),
              leftTables,
              left.columns(),
              left.shown().size(),
              key.left(),
              steps.isEmpty() && keepsFiltered(job, job.from()));
      JoinInput rightInput =
          new JoinInput(
              sourceOf(job, join.table()),
              List.of(join.table()),
              right.columns(),
              right.scopedColumns().size(),
              key.right(),
              keepsFiltered(job, join.table()));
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
              carryOf(job, join, left, ofOpenRows),
              written.stream().map(ScopedColumn::mapping).toList(),
              written.stream().map(ScopedColumn::column).toList(),
              last ? job.output().parts() : null,
              null));
      left = result;
      leftTables.add(join.table());
    }
    return steps;
  }

  private static @Nullable CarryPlan carryOf(
      JobSpec job, JoinSpec join, Scope left, List<OpenColumn> ofOpenRows) {
    Carry carry = join.carry();
    if (carry == null) {
      return null;
    }
    String night = job.chained().day().toString();
    List<Integer> positions = left.positionsOf(job.from());
    List<OpenColumn> columns = new ArrayList<>();
    for (int position : positions.subList(0, positions.size() - ofOpenRows.size())) {
      Column column = left.column(position);
      if (column.type().kind() == ColumnType.Kind.NESTED) {
        throw TagjoinException.wrongJob(
            "%s: Under 'carry' a row keeps all its columns, and column '%s' is nested, so it cannot"
                + " be read. Export the table without it.",
            carry.place(), column.name());
      }
      columns.add(new OpenColumn(column.name(), column.type(), night));
    }
    columns.addAll(ofOpenRows);
    return new CarryPlan(carry.days(), night, columns, positions);
  }

  private static String sourceOf(JobSpec job, String table) {
    return job.table(table).unique() != null ? UniqueStep.nameFor(table) : table;
  }

  private static boolean keepsFiltered(JobSpec job, String table) {
    return job.table(table).keepFiltered() != null;
  }
}
