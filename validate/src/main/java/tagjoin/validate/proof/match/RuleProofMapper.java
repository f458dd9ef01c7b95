package tagjoin.validate.proof.match;

import java.io.IOException;
import tagjoin.data.row.Block;
import tagjoin.data.row.RowSink;
import tagjoin.plan.match.ListedMatches;
import tagjoin.runtime.shuffle.BucketWriter;
import tagjoin.runtime.shuffle.Shuffle;
import tagjoin.runtime.sort.KeyedRow;
import tagjoin.runtime.task.ItemMapper;
import tagjoin.runtime.task.Task;
import tagjoin.runtime.task.TaskCache;
import tagjoin.spec.Side;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.ValidationInput;

/** Adds up the rows that a rule was given, and sends each to the bucket of its key. */
public final class RuleProofMapper extends ItemMapper<ValidationInput> {
  public RuleProofMapper() {
    super(ValidationInput.class);
  }

  @Override
  protected Worker<ValidationInput> start(Task task, Shuffle shuffle) throws IOException {
    RuleProofJobs.Settings settings = task.settings(RuleProofJobs.Settings.class);
    ListedMatches listed = settings.step().listedMatches(TaskCache.all(task, settings.listed()));
    BucketWriter buckets =
        new BucketWriter(shuffle, settings.buckets(), settings.resources().bufferMemory());
    Findings findings = new Findings();
    if (listed != null && task.number() == 0) {
      listed
          .incomplete()
          .forEach(
              origin ->
                  MatchFindings.in(findings)
                      .rule(settings.step().number())
                      .incomplete
                      .add(1, origin));
    }
    GivenRows left = new GivenRows(settings.step(), Side.LEFT, findings);
    GivenRows right = new GivenRows(settings.step(), Side.RIGHT, findings);
    return new Worker<>() {
      @Override
      public void accept(ValidationInput file) throws IOException {
        RowSink send = KeyedRow.sender(settings.step().reader(file.side(), listed), buckets);
        GivenRows given = file.side().pick(left, right);
        buckets.useTag(ValidationInput.tag(file.kind(), file.side()));
        task.readBlocks(
            file.rows(),
            Block.rowsTo(
                row -> {
                  given.accept(row);
                  send.accept(row);
                }));
      }

      @Override
      public Findings finish() throws IOException {
        buckets.flush();
        return findings;
      }
    };
  }
}
