package tagjoin.plan.result;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.plan.JoinStep;
import tagjoin.plan.UniqueStep;
import tagjoin.spec.Side;
import tagjoin.spec.Strategy;
import tagjoin.storage.StoredFile;

/** The result of the join stage: what each {@link Step} gave, by its name and in order. */
public record JoinResult(Map<String, Deduplicated> uniques, Map<String, JoinedStep> joins)
    implements StageResult {
  /**
   * The result of one {@code unique}. Each reducer has its own files, in which keys come bucket by
   * bucket and, within one, in the order of {@code KeySorter}.
   */
  public record Deduplicated(
      String table,
      FilteredTable filteredTable,
      int buckets,
      int reducers,
      @Nullable String latestFile,
      DroppedOpenRows open) {
    /**
     * Its result with the counts of tonight's rows alone, given how many rows were {@code brought}.
     */
    FilteredTable ofTonight(long brought) {
      return new FilteredTable(
          filteredTable.rows().notCounting(brought - open.rows()),
          filteredTable.filtered(),
          filteredTable.dropped().notCounting(open.rows()),
          filteredTable.duplicate() - open.duplicate(),
          filteredTable.seen());
    }
  }

  /**
   * Those of the rows that a {@code unique} dropped, and of its duplicates, that an earlier night
   * had left open.
   */
  public record DroppedOpenRows(long rows, long duplicate) {
    public static final DroppedOpenRows NONE = new DroppedOpenRows(0, 0);

    public DroppedOpenRows plus(DroppedOpenRows more) {
      return new DroppedOpenRows(rows + more.rows, duplicate + more.duplicate);
    }

    public DroppedOpenRows plusOne(boolean isDuplicate) {
      return new DroppedOpenRows(rows + 1, duplicate + (isDuplicate ? 1 : 0));
    }
  }

  /**
   * The result of one join. The counts are those that the join reports, and validation checks them.
   *
   * @param reason why the strategy was chosen
   * @param reducerRows how many rows each reducer was sent; for a broadcast, each map task read
   * @param spilledRows how many rows waited on disk: the right's, or under {@code as_of} both
   *     sides'
   * @param pipelined whether its rows went straight to the next join, so that {@code output} has no
   *     files
   * @param folder where the files of {@code output} are, from the work folder
   * @param pairs under {@code compare}, each {@link StoredPair} that is not the same
   * @param ruleInputs one for each group of rules that shared a shuffle; empty unless it ran by
   *     rules
   */
  public record JoinedStep(
      Strategy strategy,
      String reason,
      List<Long> reducerRows,
      long spilledRows,
      boolean pipelined,
      String folder,
      StoredRows output,
      StoredRows unmatchedLeft,
      StoredRows unmatchedRight,
      List<StoredFile> pairs,
      List<RuleInput> ruleInputs) {
    /** All files that the join wrote. The first rule's input is not among them. */
    public Stream<StoredFile> files() {
      Stream<StoredRows> rest =
          ruleInputs.stream().skip(1).flatMap(input -> Stream.of(input.left(), input.right()));
      return Stream.concat(
          Stream.concat(Stream.of(output, unmatchedLeft, unmatchedRight), rest)
              .flatMap(rows -> rows.files().stream()),
          pairs.stream());
    }
  }

  /** The rows that are left for one group of rules. */
  public record RuleInput(int ruleCount, StoredRows left, StoredRows right) {
    public StoredRows of(Side side) {
      return side.pick(left, right);
    }

    public StoredRows both() {
      return left.plus(right);
    }
  }

  /** The step as it ran: by its rules, if it has "repeats: cancel" and a key did repeat. */
  public JoinStep asRun(JoinStep step) {
    return step.spec().cancelsRepeats() && !of(step).ruleInputs().isEmpty()
        ? step.cancelling()
        : step;
  }

  /** Returns an empty result, to whose maps the join stage adds each step. */
  public static JoinResult nothing() {
    return new JoinResult(new LinkedHashMap<>(), new LinkedHashMap<>());
  }

  public JoinedStep of(JoinStep step) {
    return requireNonNull(joins.get(step.name()));
  }

  /** Groups the joins, in order, by the MapReduce job that ran them. */
  public List<List<JoinStep>> fusedGroups(List<JoinStep> steps) {
    List<List<JoinStep>> fusedGroups = new ArrayList<>();
    for (int first = 0, last = 0; last < steps.size(); last++) {
      if (!of(steps.get(last)).pipelined()) {
        fusedGroups.add(steps.subList(first, last + 1));
        first = last + 1;
      }
    }
    return fusedGroups;
  }

  /** Whether some job ran several joins or several rules. */
  public boolean hasFusedJob() {
    return joins.values().stream()
        .anyMatch(
            step ->
                step.pipelined()
                    || step.ruleInputs().stream().anyMatch(input -> input.ruleCount() > 1));
  }

  /** Returns the result of the join that wrote the output. */
  public JoinedStep last() {
    return List.copyOf(joins.values()).get(joins.size() - 1);
  }

  public Deduplicated of(UniqueStep step) {
    return requireNonNull(uniques.get(step.name()));
  }

  /** The rows that a table or a finished step gives. */
  public FilteredTable named(String source, IngestResult ingested) {
    JoinedStep join = joins.get(source);
    Deduplicated unique = uniques.get(source);
    return join != null
        ? FilteredTable.whole(join.output())
        : unique != null ? unique.filteredTable() : ingested.withOpenRows(source);
  }

  /** How many open rows of earlier nights a table's {@code unique} dropped. */
  public long droppedOpenRows(String table) {
    return uniques.values().stream()
        .filter(done -> done.table().equals(table))
        .mapToLong(done -> done.open().rows())
        .sum();
  }

  /**
   * What became of the rows in a table's files. Its counts leave out the open rows of earlier
   * nights.
   */
  public FilteredTable table(String name, IngestResult ingested) {
    return uniques.values().stream()
        .filter(done -> done.table().equals(name))
        .map(done -> done.ofTonight(ingested.broughtFor(name)))
        .findFirst()
        .orElse(ingested.table(name).filteredTable());
  }

  @Override
  public List<StoredFile> files() {
    List<StoredFile> files = new ArrayList<>();
    uniques.values().forEach(done -> done.filteredTable().files().forEach(files::add));
    joins.values().forEach(step -> step.files().forEach(files::add));
    return files;
  }
}
