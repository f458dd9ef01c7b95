package tagjoin.validate.proof.match;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import tagjoin.data.bytes.Bytes;
import tagjoin.formats.block.BlockWriter;
import tagjoin.plan.RuleGroup;
import tagjoin.plan.RuleStep;
import tagjoin.runtime.task.GroupReducer;
import tagjoin.runtime.task.Task;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.JoinProof;

/**
 * The reduce side of the rules' proof. Hadoop's groups are buckets, and those of one {@link
 * RuleGroup} come before those of the next.
 */
public final class RuleProofReducer extends GroupReducer {
  @Override
  protected Worker start(Task task) throws IOException {
    RuleProofJob.Settings settings = task.settings(RuleProofJob.Settings.class);
    Findings findings = new Findings();
    BlockWriter notes =
        task.blocks(
            JoinProof.Decided.FOLDER + "/" + settings.shares().get(0).group().join().number());
    return new Worker() {
      private int firstRule = -1;
      private final List<RuleAudit> audits = new ArrayList<>();

      @Override
      public void startGroup(int bucket) throws IOException {
        RuleProofJob.Share share = settings.ofBucket(bucket);
        RuleGroup group = share.group();
        if (group.first() == firstRule) {
          return;
        }
        firstRule = group.first();
        audits.clear();
        // Each rule needs the one after it, which takes the rows that it leaves.
        for (int i = group.size() - 1; i >= 0; i--) {
          RuleStep step = group.steps().get(i);
          RuleLedger ledger =
              new RuleLedger(
                  step,
                  settings.traits(),
                  task.conf(),
                  findings,
                  notes,
                  audits.isEmpty() ? null : audits.get(0),
                  task::heartbeat);
          audits.add(
              0,
              new RuleAudit(
                  step,
                  share.listedMatches(task),
                  ledger,
                  task.scratch(),
                  settings.resources().rowMemory() / group.size(),
                  task::heartbeat));
        }
      }

      @Override
      public void accept(int tag, Bytes block) throws IOException {
        audits.get(0).accept(tag, block);
      }

      @Override
      public void endGroup() throws IOException {
        for (RuleAudit audit : audits) {
          audit.endBucket();
        }
      }

      @Override
      public Findings finish() throws IOException {
        notes.close();
        return findings;
      }
    };
  }
}
