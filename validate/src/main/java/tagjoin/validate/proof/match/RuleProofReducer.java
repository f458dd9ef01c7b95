package tagjoin.validate.proof.match;

import java.io.IOException;
import tagjoin.data.bytes.Bytes;
import tagjoin.formats.block.BlockWriter;
import tagjoin.plan.RuleStep;
import tagjoin.runtime.task.GroupReducer;
import tagjoin.runtime.task.Task;
import tagjoin.runtime.task.TaskCache;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.JoinProof;

/** The reduce side of one rule's proof. A group is a bucket. */
public final class RuleProofReducer extends GroupReducer {
  @Override
  protected Worker start(Task task) throws IOException {
    RuleProofJobs.Settings settings = task.settings(RuleProofJobs.Settings.class);
    RuleStep step = settings.step();
    Findings findings = new Findings();
    BlockWriter notes =
        task.blocks(JoinProof.Decided.FOLDER + "/" + step.join().number() + "-" + step.number());
    RuleAudit audit =
        new RuleAudit(
            step,
            step.listedMatches(TaskCache.all(task, settings.listed())),
            new RuleLedger(step, settings.traits(), task.conf(), findings, notes, task::heartbeat),
            task.scratch(),
            settings.resources().rowMemory(),
            task::heartbeat);
    return new Worker() {
      @Override
      public void accept(int tag, Bytes block) throws IOException {
        audit.accept(tag, block);
      }

      @Override
      public void endGroup() throws IOException {
        audit.endBucket();
      }

      @Override
      public Findings finish() throws IOException {
        notes.close();
        return findings;
      }
    };
  }
}
