package tagjoin.validate.job;

import java.io.IOException;
import tagjoin.core.mapreduce.ItemMapper;
import tagjoin.core.mapreduce.Shuffle;
import tagjoin.core.mapreduce.Task;

/** The map side of validation. */
public final class ValidateMapper extends ItemMapper<ValidationInput> {
  public ValidateMapper() {
    super(ValidationInput.class);
  }

  @Override
  protected Worker<ValidationInput> start(Task task, Shuffle shuffle) throws IOException {
    return new PassAudit(task, shuffle);
  }
}
