package tagjoin.validate.proof.match;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.formats.block.BlockWriter;
import tagjoin.runtime.task.GroupReducer;
import tagjoin.runtime.task.Task;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.JoinProof;

/**
 * The reduce side of the rules' proof. A group is a bucket, and the buckets of one rule come before
 * those of the next.
 */
public final class RuleProofReducer extends GroupReducer {
  @Override
  protected Worker start(Task task) throws IOException {
    RuleProofJob.Settings settings = task.settings(RuleProofJob.Settings.class);
    Findings findings = new Findings();
    BlockWriter notes =
        task.blocks(
            JoinProof.Decided.FOLDER + "/" + settings.shares().get(0).step().join().number());
    return new Worker() {
      private int rule = -1;
      private @Nullable RuleAudit audit;

      @Override
      public void startGroup(int bucket) throws IOException {
        RuleProofJob.Share share = settings.ofBucket(bucket);
        if (share.step().number() != rule) {
          rule = share.step().number();
          audit =
              new RuleAudit(
                  share.step(),
                  share.listedMatches(task),
                  new RuleLedger(
                      share.step(),
                      settings.traits(),
                      task.conf(),
                      findings,
                      notes,
                      task::heartbeat),
                  task.scratch(),
                  settings.resources().rowMemory(),
                  task::heartbeat);
        }
      }

      @Override
      public void accept(int tag, Bytes block) throws IOException {
        requireNonNull(audit).accept(tag, block);
      }

      @Override
      public void endGroup() throws IOException {
        requireNonNull(audit).endBucket();
      }

      @Override
      public Findings finish() throws IOException {
        notes.close();
        return findings;
      }
    };
  }
}
