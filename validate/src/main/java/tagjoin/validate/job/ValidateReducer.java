package tagjoin.validate.job;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import tagjoin.data.bytes.Bytes;
import tagjoin.runtime.task.GroupReducer;
import tagjoin.runtime.task.Task;
import tagjoin.validate.findings.Findings;

/**
 * Hands each group of the shuffle to its join's {@link JoinAudit}. A group is one bucket of one
 * join: first its aggregates, and then its set-aside rows.
 */
public final class ValidateReducer extends GroupReducer {
  @Override
  protected Worker start(Task task) {
    ValidationJobSettings settings = task.settings(ValidationJobSettings.class);
    List<Findings> findings =
        Stream.generate(Findings::new).limit(settings.joins().size()).toList();
    return new Worker() {
      private int join;
      private int nextJoinsPartition = settings.firstPartitionOf(1);
      private JoinAudit current = new JoinAudit(task, settings.of(0), findings.get(0));

      @Override
      public void startGroup(int partition) throws IOException {
        while (partition >= nextJoinsPartition) {
          current.close();
          join++;
          nextJoinsPartition = settings.firstPartitionOf(join + 1);
          current = new JoinAudit(task, settings.of(join), findings.get(join));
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
