package tagjoin.validate.job;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import tagjoin.data.row.Bytes;
import tagjoin.runtime.task.GroupReducer;
import tagjoin.runtime.task.Task;
import tagjoin.validate.findings.Findings;

/**
 * The reduce side of validation. A group is one join's bucket: its tallies, then its set-aside
 * rows.
 */
public final class ValidateReducer extends GroupReducer {
  @Override
  protected Worker start(Task task) {
    ValidationJobSettings pass = task.settings(ValidationJobSettings.class);
    List<Findings> findings = Stream.generate(Findings::new).limit(pass.joins().size()).toList();
    return new Worker() {
      private int join;
      private int nextJoinsSlot = pass.firstSlotOf(1);
      private JoinAudit current = new JoinAudit(task, pass.of(0), findings.get(0));

      @Override
      public void startGroup(int slot) throws IOException {
        while (slot >= nextJoinsSlot) {
          current.close();
          join++;
          nextJoinsSlot = pass.firstSlotOf(join + 1);
          current = new JoinAudit(task, pass.of(join), findings.get(join));
        }
      }

      @Override
      public void accept(int tag, Bytes block) throws IOException {
        current.audit().accept(tag, block);
      }

      @Override
      public void endGroup() throws IOException {
        current.audit().endBucket();
      }

      @Override
      public List<Findings> finish() throws IOException {
        current.close();
        return findings;
      }
    };
  }
}
