package tagjoin.validate.proof.match;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import tagjoin.data.row.RowTraits;
import tagjoin.plan.JoinStep;
import tagjoin.plan.RuleStep;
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
import tagjoin.spec.Side;
import tagjoin.storage.Attempt;
import tagjoin.storage.StoredFile;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.JoinProof;
import tagjoin.validate.proof.ValidationInput;

/** Runs one MapReduce job for each rule, over the rows that the join gave that rule. */
final class RuleProofJobs {
  /** What every task knows. */
  record Settings(
      RuleStep step, RowTraits traits, Resources resources, int buckets, List<RowFile> listed) {}

  private RuleProofJobs() {}

  static JoinProof.Decided run(
      JoinStep join, IngestResult ingested, JoinResult joined, Engine engine, Attempt attempt)
      throws IOException {
    Findings findings = new Findings();
    List<StoredFile> notes = new ArrayList<>();
    Function<String, StoredRows> rowsOf = source -> joined.named(source, ingested).rows();
    for (RuleStep step : RuleStep.allOf(join, ingested.origins())) {
      // The first rule's rows are taken from where they come from, and not on the join's word.
      RuleInput input =
          step.number() == 0
              ? new RuleInput(
                  rowsOf.apply(join.left().source()), rowsOf.apply(join.right().source()))
              : joined.of(join).ruleInputs().get(step.number());
      List<RowFile> listed =
          RowFile.of(
              step.listedSource().map(rowsOf).orElse(StoredRows.NONE).files(), attempt.work());
      JobResult result =
          engine.run(
              job(step, input, listed, ingested.traits(), engine.resources(), attempt), attempt);
      result.mapSummaries(Findings.class).forEach(findings::add);
      result.reduceSummaries(Findings.class).forEach(findings::add);
      notes.addAll(result.files());
    }
    return new JoinProof.Decided(findings, notes);
  }

  private static MapReduceJob job(
      RuleStep step,
      RuleInput input,
      List<RowFile> listed,
      RowTraits traits,
      Resources resources,
      Attempt attempt) {
    SortedShuffle shuffle =
        SortedShuffle.of(
            (long) (input.both().unpackedBytes() * step.growthByKeys()),
            input.both().growthUnpacked() * step.growthByKeys(),
            resources);
    List<ValidationInput> files =
        Side.BOTH.stream()
            .flatMap(
                side ->
                    RowFile.of(input.of(side).files(), attempt.work()).stream()
                        .map(
                            file -> new ValidationInput(0, ValidationInput.Kind.INPUT, side, file)))
            .toList();
    return new MapReduceJob(
        "validate " + step.title(),
        new Settings(step, traits, resources, shuffle.buckets(), listed),
        RuleProofMapper.class,
        Splits.inOrder(files, shuffle.shuffledShare(), resources),
        shuffle.reduceBy(RuleProofReducer.class),
        listed.stream().map(RowFile::file).toList());
  }
}
