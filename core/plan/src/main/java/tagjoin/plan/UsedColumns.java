package tagjoin.plan;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.text.Texts;
import tagjoin.data.type.Column;
import tagjoin.data.type.NameIndex;
import tagjoin.plan.column.ColumnMapping;
import tagjoin.plan.column.UnknownColumn;
import tagjoin.spec.JobSpec;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.OutputSpec;
import tagjoin.spec.Side;
import tagjoin.spec.TableSpec;

/**
 * Column pruning: finds the columns of each table that a job with {@code select} needs. Ingest
 * reads no others.
 */
public final class UsedColumns {
  private final JobSpec job;
  private final Map<String, List<String>> names;
  private final Map<String, BitSet> used = new HashMap<>();

  private UsedColumns(JobSpec job, Map<String, List<String>> names) {
    this.job = job;
    this.names = names;
  }

  /** Finds the used columns. {@code names} has the column names of each table. */
  public static UsedColumns of(JobSpec job, Map<String, List<String>> names) {
    UsedColumns columns = new UsedColumns(job, names);
    if (!job.output().select().isEmpty()) {
      columns.traceFromTheOutput();
      columns.addThoseThatClash();
    }
    job.tables().forEach(columns::addOwnSettings);
    return columns;
  }

  /**
   * Returns the positions of a table's used columns. Tables that read the same files with the same
   * settings get the union of theirs, so that ingest reads those files once.
   */
  public BitSet of(TableSpec table) {
    BitSet all = new BitSet();
    tablesReadLike(table).forEach(alike -> all.or(usedOf(alike.name())));
    return all;
  }

  /** Whether a column would be used if the table's files had one more. */
  public boolean takesAll(TableSpec table) {
    List<String> selected =
        job.output().select().stream().map(OutputSpec.Selection::column).toList();
    return selected.contains("*")
        || tablesReadLike(table)
            .anyMatch(alike -> keepsAll(alike) || selected.contains(alike.name() + ".*"));
  }

  private boolean keepsAll(TableSpec table) {
    return job.output().select().isEmpty()
        || table.unique() != null
        || job.carried().containsValue(table.name())
        || job.isListed(table.name())
        || isComparedWhole(table)
        || (table.keep() != null && table.keep().all());
  }

  /** A table is on the left of every join after its own. */
  private boolean isComparedWhole(TableSpec table) {
    return job.joins().stream()
        .dropWhile(join -> !table.name().equals(job.from()) && !table.name().equals(join.table()))
        .map(JoinSpec::compare)
        .anyMatch(compare -> compare != null && compare.all());
  }

  private Stream<TableSpec> tablesReadLike(TableSpec table) {
    return job.tables().stream()
        .filter(
            other ->
                other.hasTheSourceOf(table)
                    && other.settings().equals(table.settings())
                    && namesOf(other.name()).equals(namesOf(table.name())));
  }

  private void traceFromTheOutput() {
    List<JoinStep> steps =
        JoinPlanner.plan(job, table -> namesOf(table).stream().map(Column::string).toList());
    BitSet wanted = new BitSet();
    wanted.set(0, steps.get(steps.size() - 1).mappings().size());
    for (int i = steps.size() - 1; i >= 0; i--) {
      JoinStep step = steps.get(i);
      usedOf(step.right().name()).or(sources(step, Side.RIGHT, wanted));
      wanted = sources(step, Side.LEFT, wanted);
    }
    usedOf(job.from()).or(wanted);
  }

  private static BitSet sources(JoinStep step, Side side, BitSet wanted) {
    BitSet sources = new BitSet();
    step.input(side).key().forEach(part -> sources.set(part.column()));
    step.kind().otherColumns(side).forEach(sources::set);
    step.compared().forEach(column -> sources.set(column.part(side).column()));
    wanted.stream()
        .mapToObj(step.mappings()::get)
        .mapToInt(mapping -> side.pick(mapping.left(), mapping.right()))
        .filter(column -> column != ColumnMapping.NONE && column < step.input(side).stored().size())
        .forEach(sources::set);
    return sources;
  }

  /**
   * Keeps the columns that cause a rename. For example, "dept_name" exists only as long as another
   * table also has a column "name".
   */
  private void addThoseThatClash() {
    NameIndex real = new NameIndex(names.values().stream().flatMap(List::stream).toList());
    Stream.concat(
            job.output().select().stream().map(OutputSpec.Selection::column),
            job.joins().stream().flatMap(join -> join.namedColumns(Side.LEFT)))
        .filter(name -> real.find(name).isEmpty())
        .map(Texts::caseless)
        .forEach(this::addCausesOf);
  }

  private void addCausesOf(String renamed) {
    for (String table : names.keySet()) {
      IntStream.range(0, namesOf(table).size())
          .filter(i -> mayHaveCaused(Texts.caseless(namesOf(table).get(i)), renamed))
          .forEach(usedOf(table)::set);
    }
  }

  private boolean mayHaveCaused(String column, String renamed) {
    String unnumbered = renamed.replaceFirst("_\\d+$", "");
    return column.equals(unnumbered)
        || names.keySet().stream()
            .map(table -> Texts.caseless(table) + "_" + column)
            .anyMatch(name -> name.equals(renamed) || name.equals(unnumbered));
  }

  private void addOwnSettings(TableSpec table) {
    List<String> columns = namesOf(table.name());
    BitSet own = usedOf(table.name());
    if (keepsAll(table)) {
      own.set(0, columns.size());
    }
    NameIndex index = new NameIndex(columns);
    for (String name : table.namedColumns().keySet()) {
      List<Integer> at = index.find(name);
      if (at.isEmpty()) {
        throw new UnknownColumn(
            table.place(), table.namedColumns().get(name), name, List.of(table.name()), columns);
      }
      if (at.size() > 1) {
        throw TagjoinException.wrongJob(
            "%s: '%s' names '%s', which is not one column of '%s'. Write one of %s.",
            table.place(),
            table.namedColumns().get(name),
            name,
            table.name(),
            Message.names(at.stream().map(columns::get).toList()));
      }
      own.set(at.get(0));
    }
  }

  private List<String> namesOf(String table) {
    return requireNonNull(names.get(table));
  }

  private BitSet usedOf(String table) {
    return used.computeIfAbsent(table, unseen -> new BitSet());
  }
}
