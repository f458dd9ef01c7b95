package tagjoin.validate.proof.match;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.RowTraits;
import tagjoin.plan.JoinStep;
import tagjoin.plan.RuleStep;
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
import tagjoin.validate.proof.JoinProof;

/**
 * Runs one MapReduce job over the rows that the join gave each of its rules. No rule's proof needs
 * the result of another's, so each only gets buckets of its own.
 */
final class RuleProofJob {
  /** One rule, whose buckets start at {@code firstBucket}. */
  record Share(RuleStep step, int firstBucket, int buckets, List<RowFile> listed) {
    @Nullable ListedMatches listedMatches(Task task) throws IOException {
      return step.listedMatches(TaskCache.all(task, listed));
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

  /** A file of the rows that a rule was given. Rules count from 0. */
  record RuleFile(int rule, Side side, RowFile rows) implements RowFileItem {}

  private RuleProofJob() {}

  static JoinProof.Decided run(
      JoinStep join, IngestResult ingested, JoinResult joined, Engine engine, Attempt attempt)
      throws IOException {
    Function<String, StoredRows> rowsOf = source -> joined.named(source, ingested).rows();
    List<RuleStep> steps = RuleStep.allOf(join, ingested.origins());
    List<RuleInput> inputs = new ArrayList<>(joined.of(join).ruleInputs());
    // The first rule's rows are taken from where they come from, and not on the join's word.
    inputs.set(
        0, new RuleInput(rowsOf.apply(join.left().source()), rowsOf.apply(join.right().source())));

    ToDoubleFunction<RuleStep> bytesOf =
        step -> inputs.get(step.number()).both().unpackedBytes() * step.growthByKeys();
    double bytes = steps.stream().mapToDouble(bytesOf).sum();
    SortedShuffle shuffle =
        SortedShuffle.of(
            (long) bytes,
            inputs.get(0).both().growthUnpacked() * steps.get(0).growthByKeys(),
            engine.resources());
    List<Share> shares = new ArrayList<>();
    List<RuleFile> files = new ArrayList<>();
    int firstBucket = 0;
    for (RuleStep step : steps) {
      int buckets =
          (int) Math.max(1, shuffle.buckets() * bytesOf.applyAsDouble(step) / Math.max(1, bytes));
      shares.add(
          new Share(
              step,
              firstBucket,
              buckets,
              RowFile.of(
                  step.listedSource().map(rowsOf).orElse(StoredRows.NONE).files(),
                  attempt.work())));
      firstBucket += buckets;
      for (Side side : Side.BOTH) {
        RowFile.of(inputs.get(step.number()).of(side).files(), attempt.work())
            .forEach(file -> files.add(new RuleFile(step.number(), side, file)));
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
}
