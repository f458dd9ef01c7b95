package tagjoin.validate.proof.match;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tagjoin.data.row.Block;
import tagjoin.data.row.RowSink;
import tagjoin.plan.RuleStep;
import tagjoin.plan.match.ListedMatches;
import tagjoin.runtime.shuffle.BucketWriter;
import tagjoin.runtime.shuffle.Shuffle;
import tagjoin.runtime.sort.KeyedRow;
import tagjoin.runtime.task.ItemMapper;
import tagjoin.runtime.task.Task;
import tagjoin.spec.Side;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.ValidationInput;

/**
 * Adds up the rows that each group of rules was given, and sends each to its bucket under that
 * group.
 */
public final class RuleProofMapper extends ItemMapper<RuleProofJob.RuleFile> {
  public RuleProofMapper() {
    super(RuleProofJob.RuleFile.class);
  }

  @Override
  protected Worker<RuleProofJob.RuleFile> start(Task task, Shuffle shuffle) throws IOException {
    RuleProofJob.Settings settings = task.settings(RuleProofJob.Settings.class);
    BucketWriter buckets =
        new BucketWriter(shuffle, settings.buckets(), settings.resources().bufferMemory());
    Findings findings = new Findings();
    Map<List<?>, RowSink> sinks = new HashMap<>();
    for (RuleProofJob.Share share : settings.shares()) {
      RuleStep step = share.group().firstStep();
      ListedMatches listed = share.listedMatches(task);
      if (listed != null && task.number() == 0) {
        listed
            .incomplete()
            .forEach(
                origin -> MatchFindings.in(findings).rule(step.number()).incomplete.add(1, origin));
      }
      for (Side side : Side.BOTH) {
        GivenRows given = new GivenRows(step, side, findings);
        RowSink send =
            KeyedRow.sender(
                share.group().reader(side, listed), buckets, share.firstBucket(), share.buckets());
        sinks.put(
            List.of(step.number(), side),
            row -> {
              given.accept(row);
              send.accept(row);
            });
      }
    }
    return new Worker<>() {
      @Override
      public void accept(RuleProofJob.RuleFile file) throws IOException {
        buckets.useTag(ValidationInput.tag(ValidationInput.Kind.INPUT, file.side()));
        task.readBlocks(
            file.rows(),
            Block.rowsTo(requireNonNull(sinks.get(List.of(file.rule(), file.side())))));
      }

      @Override
      public Findings finish() throws IOException {
        buckets.flush();
        return findings;
      }
    };
  }
}
