package tagjoin.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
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
import tagjoin.plan.compare.ComparePlan;
import tagjoin.plan.compare.ComparePlanner;
import tagjoin.plan.match.MatchLabels;
import tagjoin.plan.match.MatchPlan;
import tagjoin.spec.Carry;
import tagjoin.spec.Compare;
import tagjoin.spec.JobSpec;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.Side;

/** Resolves a job's column names against its tables' columns, before any row is read. */
public final class JoinPlanner {
  private JoinPlanner() {}

  public static List<JoinStep> plan(JobSpec job, Function<String, List<Column>> columnsOf) {
    return plan(job, columnsOf, table -> List.of());
  }

  /**
   * {@code ofOpenRows} gives the columns that a table's open rows have and its files lack. They
   * follow its own.
   */
  static List<JoinStep> plan(
      JobSpec job,
      Function<String, List<Column>> columnsOf,
      Function<String, List<OpenColumn>> ofOpenRows) {
    List<JoinStep> steps = new ArrayList<>();
    Function<String, Scope> scopeOf =
        table ->
            Scope.of(table, columnsOf.apply(table))
                .plusColumnsOfOpenRows(
                    table, ofOpenRows.apply(table).stream().map(OpenColumn::column).toList());
    Scope left = scopeOf.apply(job.from());
    List<String> leftTables = new ArrayList<>(List.of(job.from()));
    for (JoinSpec join : job.joins()) {
      Scope right = scopeOf.apply(join.table());
      Scope labelled =
          join.match() == null ? right : right.plusLabels(join.table(), MatchLabels.COLUMNS);
      KeyColumns key = KeyColumns.resolve(join.keys(), left, right);

      Scope result =
          new JoinedColumns(
                  join,
                  steps.isEmpty() ? left.plusPlaces(job.from(), job.output()) : left,
                  labelled.plusPlaces(join.table(), job.output()),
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
              steps.isEmpty() && keepsFiltered(job, job.from()),
              0);
      JoinInput rightInput =
          new JoinInput(
              sourceOf(job, join.table()),
              List.of(join.table()),
              labelled.columns(),
              right.shown().size(),
              key.right(),
              keepsFiltered(job, join.table()),
              labelled.columns().size() - right.columns().size());
      JoinKind kind =
          JoinKind.resolve(
              join,
              left,
              right,
              table -> new MatchPlan.ListedTable(sourceOf(job, table), scopeOf.apply(table)));
      // Rules read different columns, so any column may differ in some match.
      Function<Side, IntStream> matchedOn =
          side ->
              IntStream.concat(
                  side.pick(key.left(), key.right()).stream().mapToInt(KeyPart::column),
                  join.match() == null ? kind.otherColumns(side) : IntStream.empty());
      boolean skipsSame = last && job.output().skipSame() != null;
      Compare compare = join.compare();
      ComparePlan compared =
          compare == null
              ? null
              : new ComparePlanner(compare, left, right).plan(matchedOn, skipsSame);
      if (compared != null
          && compared.columns().isEmpty()
          && join.cancelsRepeats()
          && join.on().isEmpty()) {
        throw TagjoinException.wrongJob(
            "%s: The two tables have no key, and no column in common, so there is nothing to"
                + " compare. Check their headers.",
            join.place());
      }
      steps.add(
          new JoinStep(
              steps.size() + 1,
              join,
              kind,
              leftInput,
              rightInput,
              compared,
              carriesOf(job, join, left, right, ofOpenRows),
              written.stream().map(ScopedColumn::mapping).toList(),
              written.stream().map(ScopedColumn::column).toList(),
              last ? job.output().parts() : null,
              null));
      left = result;
      leftTables.add(join.table());
    }
    return steps;
  }

  private static List<CarryPlan> carriesOf(
      JobSpec job,
      JoinSpec join,
      Scope left,
      Scope right,
      Function<String, List<OpenColumn>> ofOpenRows) {
    Carry carry = join.carry();
    return carry == null
        ? List.of()
        : job.carried().entrySet().stream()
            .map(
                own ->
                    carryOf(
                        job,
                        carry,
                        own.getKey(),
                        own.getKey().pick(left, right),
                        ofOpenRows.apply(own.getValue())))
            .toList();
  }

  private static CarryPlan carryOf(
      JobSpec job, Carry carry, Side side, Scope scope, List<OpenColumn> ofOpenRows) {
    String night = job.chained().day().toString();
    List<Integer> positions = scope.positionsOf(requireNonNull(job.carried().get(side)));
    List<OpenColumn> columns = new ArrayList<>();
    for (int position : positions.subList(0, positions.size() - ofOpenRows.size())) {
      Column column = scope.column(position);
      if (column.type().kind() == ColumnType.Kind.NESTED) {
        throw TagjoinException.wrongJob(
            "%s: Under 'carry' a row keeps all its columns, and column '%s' is nested, so it cannot"
                + " be read. Export the table without it.",
            carry.place(), column.name());
      }
      columns.add(new OpenColumn(column.name(), column.type(), night));
    }
    columns.addAll(ofOpenRows);
    return new CarryPlan(side, carry.days(), night, columns, positions);
  }

  private static String sourceOf(JobSpec job, String table) {
    return job.table(table).unique() != null ? UniqueStep.nameFor(table) : table;
  }

  private static boolean keepsFiltered(JobSpec job, String table) {
    return job.table(table).keepFiltered() != null;
  }
}
