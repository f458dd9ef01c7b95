package tagjoin.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import tagjoin.data.row.Origins;
import tagjoin.data.type.Column;
import tagjoin.plan.asof.TimeColumns;
import tagjoin.plan.carry.OpenIndex.OpenColumn;
import tagjoin.plan.column.TableColumn;
import tagjoin.plan.where.Filter;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Side;
import tagjoin.spec.TableSpec;
import tagjoin.spec.Unique;

/**
 * A job with every name resolved to a position. All stages work from it. {@link #of} refuses a job
 * that cannot work, before any row is read.
 *
 * @param filters each table's {@code where}
 */
public record Plan(Map<String, Filter> filters, List<UniqueStep> uniques, List<JoinStep> joins) {
  /**
   * Plans a job. {@code filesOf} gives a table's file names for each entry of its {@code path}.
   * {@code ofOpenRows} gives the columns that a table's open rows have and its files lack.
   */
  public static Plan of(
      JobSpec job,
      Function<String, List<Column>> columnsOf,
      Function<String, List<List<String>>> filesOf,
      Function<String, List<OpenColumn>> ofOpenRows) {
    Map<String, Filter> filters = new LinkedHashMap<>();
    List<UniqueStep> uniques = new ArrayList<>();
    for (TableSpec table : job.tables()) {
      List<Column> columns = new ArrayList<>(columnsOf.apply(table.name()));
      ofOpenRows.apply(table.name()).forEach(open -> columns.add(open.column()));
      Filter filter = Filter.of(table.name(), table.conditions(), columns);
      filters.put(table.name(), filter);
      Unique unique = table.unique();
      if (unique != null) {
        List<List<String>> files = filesOf.apply(table.name());
        uniques.add(
            UniqueStep.of(
                uniques.size() + 1,
                table,
                unique,
                columns,
                columnsOf.apply(table.name()).size(),
                filter,
                files));
      }
    }
    List<JoinStep> joins = JoinPlanner.plan(job, columnsOf, ofOpenRows);
    Function<ColumnSources.Source, TableColumn> named =
        source ->
            new TableColumn(
                source.table(), columnsOf.apply(source.table()).get(source.column()).name());
    for (JoinStep step : joins) {
      BiFunction<Side, Integer, Stream<TableColumn>> sourcesOf =
          (side, at) -> ColumnSources.of(joins, step, side, at).map(named);
      step.kind().checkTypes(sourcesOf);
      if (step.compare() != null) {
        step.compare().checkTypes(sourcesOf, side -> step.input(side).columns());
      }
    }
    return new Plan(filters, uniques, joins);
  }

  /** The plan for the stages after ingest. See {@link JoinStep#withOrigins}. */
  public Plan withOrigins(Origins origins) {
    return new Plan(
        filters, uniques, joins.stream().map(step -> step.withOrigins(origins)).toList());
  }

  /** Returns the steps in the order in which they run. */
  public List<Step> steps() {
    return Stream.<Step>concat(uniques.stream(), joins.stream()).toList();
  }

  /** Returns the join that writes the output. */
  public JoinStep last() {
    return joins.get(joins.size() - 1);
  }

  /**
   * Whether rows should carry typed values in binary. If CSV will show nearly all of them, ingest
   * leaves or makes them text, so that the join and validation need not each print them.
   */
  public boolean carriesBinary() {
    return !joins.isEmpty() && (last().isColumnar() || last().skipsSame());
  }

  /**
   * Whether the join and validation can read a table's Parquet files in place, and gain by that.
   * They gain on the columns that only pass through, and pay twice for decoding the others.
   */
  public boolean readsInPlace(String table) {
    return joins.size() == 1
        && last().left().source().equals(table)
        && filterAtIngest(table).tests().isEmpty()
        && 2 * last().passThroughColumns().length >= last().left().width();
  }

  /**
   * Returns the filter for ingest. A table with {@code unique} is filtered by that step instead.
   */
  public Filter filterAtIngest(String table) {
    return uniqueOf(table).isPresent() ? Filter.NONE : requireNonNull(filters.get(table));
  }

  public Optional<UniqueStep> uniqueOf(String table) {
    return uniques.stream().filter(step -> step.table().equals(table)).findFirst();
  }

  /** Whether a later row of the table takes the place of an earlier one. */
  public boolean hasVersions(String table) {
    return uniqueOf(table).filter(step -> step.spec().latest() != null).isPresent()
        || timesOf(table).anyMatch(TimeColumns::endsAtNextStart);
  }

  private Stream<TimeColumns> timesOf(String table) {
    return joins.stream()
        .filter(step -> step.right().name().equals(table))
        .flatMap(step -> step.kind().rightVersions().stream());
  }

  /** The columns in which the table's rows have a start and an end, if a join reads them so. */
  public Optional<TimeColumns> intervalsOf(String table) {
    return timesOf(table).filter(time -> time.end() != null).findFirst();
  }
}
