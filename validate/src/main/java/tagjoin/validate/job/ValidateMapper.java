package tagjoin.validate.job;

import tagjoin.core.mapreduce.ItemMapper;
import tagjoin.core.mapreduce.Shuffle;
import tagjoin.core.mapreduce.Task;

/** The map side of validation. */
public final class ValidateMapper extends ItemMapper<Evidence> {
  public ValidateMapper() {
    super(Evidence.class);
  }

  @Override
  protected Worker<Evidence> start(Task task, Shuffle shuffle) {
    return new EvidenceReader(task, shuffle);
  }
}
