package tagjoin.validate.proof.match;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Origins;
import tagjoin.data.row.RowTraits;
import tagjoin.plan.JoinStep;
import tagjoin.plan.RuleGroup;
import tagjoin.plan.match.ListedMatches;
import tagjoin.plan.result.IngestResult;
import tagjoin.plan.result.JoinResult;
import tagjoin.plan.result.JoinResult.RuleInput;
import tagjoin.plan.result.StoredRows;
import tagjoin.runtime.Engine;
import tagjoin.runtime.MapReduceJob;
import tagjoin.runtime.Resources;
import tagjoin.runtime.SortedShuffle;
import tagjoin.runtime.Splits;
import tagjoin.runtime.task.JobResult;
import tagjoin.runtime.task.RowFile;
import tagjoin.runtime.task.RowFileItem;
import tagjoin.runtime.task.Task;
import tagjoin.runtime.task.TaskCache;
import tagjoin.spec.Side;
import tagjoin.storage.Attempt;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.FailedProof;
import tagjoin.validate.proof.JoinProof;

/**
 * Runs one MapReduce job over the rows that the join gave each {@link RuleGroup}. No group's proof
 * needs the result of another's, so each only gets buckets of its own.
 */
final class RuleProofJob {
  /** One group, whose buckets start at {@code firstBucket}. */
  record Share(RuleGroup group, int firstBucket, int buckets, List<RowFile> listed) {
    @Nullable ListedMatches listedMatches(Task task) throws IOException {
      return group.firstStep().listedMatches(TaskCache.all(task, listed));
    }
  }

  /** What every task knows. */
  record Settings(List<Share> shares, RowTraits traits, Resources resources) {
    int buckets() {
      return shares.stream().mapToInt(Share::buckets).sum();
    }

    Share ofBucket(int bucket) {
      return shares.stream()
          .filter(share -> bucket < share.firstBucket() + share.buckets())
          .findFirst()
          .orElseThrow();
    }
  }

  /** A file of the rows that a group was given. {@code rule} is the number of its first. */
  record RuleFile(int rule, Side side, RowFile rows) implements RowFileItem {}

  private record Given(RuleGroup group, RuleInput rows) {
    double shuffledBytes() {
      return rows.both().unpackedBytes() * group.firstStep().growthByKeys();
    }
  }

  private RuleProofJob() {}

  static JoinProof.Decided run(
      JoinStep join, IngestResult ingested, JoinResult joined, Engine engine, Attempt attempt)
      throws IOException {
    Function<String, StoredRows> rowsOf = source -> joined.named(source, ingested).rows();
    List<Given> inputs = groupsOf(join, ingested.origins(), joined.of(join).ruleInputs(), rowsOf);
    double bytes = inputs.stream().mapToDouble(Given::shuffledBytes).sum();
    Given first = inputs.get(0);
    SortedShuffle shuffle =
        SortedShuffle.of(
            (long) bytes,
            first.rows().both().growthUnpacked() * first.group().firstStep().growthByKeys(),
            engine.resources());
    List<Share> shares = new ArrayList<>();
    List<RuleFile> files = new ArrayList<>();
    int firstBucket = 0;
    for (Given given : inputs) {
      RuleGroup group = given.group();
      int buckets =
          (int) Math.max(1, shuffle.buckets() * given.shuffledBytes() / Math.max(1, bytes));
      shares.add(
          new Share(
              group,
              firstBucket,
              buckets,
              RowFile.of(
                  group.firstStep().listedSource().map(rowsOf).orElse(StoredRows.NONE).files(),
                  attempt.work())));
      firstBucket += buckets;
      for (Side side : Side.BOTH) {
        RowFile.of(given.rows().of(side).files(), attempt.work())
            .forEach(file -> files.add(new RuleFile(group.first(), side, file)));
      }
    }
    JobResult result =
        engine.run(
            new MapReduceJob(
                "validate " + join.right().name() + ", rules",
                new Settings(shares, ingested.traits(), engine.resources()),
                RuleProofMapper.class,
                Splits.inOrder(files, shuffle.shuffledShare(), engine.resources()),
                shuffle.reduceBy(RuleProofReducer.class),
                shares.stream()
                    .flatMap(share -> share.listed().stream())
                    .map(RowFile::file)
                    .distinct()
                    .toList()),
            attempt);
    Findings findings = new Findings();
    result.mapSummaries(Findings.class).forEach(findings::add);
    result.reduceSummaries(Findings.class).forEach(findings::add);
    return new JoinProof.Decided(findings, result.files());
  }

  /** Takes the first group's rows from their source, and checks that each group's keys nest. */
  private static List<Given> groupsOf(
      JoinStep join, Origins origins, List<RuleInput> inputs, Function<String, StoredRows> rowsOf) {
    List<Given> groups = new ArrayList<>();
    int next = 0;
    for (RuleInput input : inputs) {
      RuleGroup group = RuleGroup.of(join, origins, next);
      while (group.size() < input.ruleCount()) {
        group =
            group
                .withNext()
                .orElseThrow(
                    () ->
                        FailedProof.of(
                            join, "rules shared a shuffle that their keys do not allow"));
      }
      RuleInput rows =
          next > 0
              ? input
              : new RuleInput(
                  input.ruleCount(),
                  rowsOf.apply(join.left().source()),
                  rowsOf.apply(join.right().source()));
      groups.add(new Given(group, rows));
      next += group.size();
    }
    return groups;
  }
}
