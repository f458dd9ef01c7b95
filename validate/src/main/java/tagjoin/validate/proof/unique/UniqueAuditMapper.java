package tagjoin.validate.proof.unique;

import tagjoin.runtime.shuffle.Shuffle;
import tagjoin.runtime.task.ItemMapper;
import tagjoin.runtime.task.Task;

/** Adapts {@link UniqueAudit} to Hadoop's mapper. */
public final class UniqueAuditMapper extends ItemMapper<UniqueInput> {
  public UniqueAuditMapper() {
    super(UniqueInput.class);
  }

  @Override
  protected Worker<UniqueInput> start(Task task, Shuffle shuffle) {
    return new UniqueAudit(task);
  }
}
