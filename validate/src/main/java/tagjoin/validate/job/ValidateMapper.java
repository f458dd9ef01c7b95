package tagjoin.validate.job;

import java.io.IOException;
import tagjoin.runtime.shuffle.Shuffle;
import tagjoin.runtime.task.ItemMapper;
import tagjoin.runtime.task.Task;
import tagjoin.validate.proof.ValidationInput;

/** Adapts {@link MapTaskAudit} to Hadoop's mapper. */
public final class ValidateMapper extends ItemMapper<ValidationInput> {
  public ValidateMapper() {
    super(ValidationInput.class);
  }

  @Override
  protected Worker<ValidationInput> start(Task task, Shuffle shuffle) throws IOException {
    return new MapTaskAudit(task, shuffle);
  }
}
