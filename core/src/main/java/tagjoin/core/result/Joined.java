package tagjoin.core.result;

import java.util.List;
import java.util.stream.Stream;
import tagjoin.core.job.Side;
import tagjoin.core.job.Strategy;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.storage.StoredFile;

/** The result of the join stage: one entry for each of the job's joins. */
public record Joined(List<JoinedStep> steps) implements StageResult {
  /**
   * The result of one join. Its counts are the join's own word, which validation does not take.
   *
   * @param reason why the strategy was chosen
   * @param reducerRows how many rows each reducer was sent; for a broadcast, each map task read
   * @param spilledRows how many right rows did not fit in memory, and waited for a later pass
   * @param folder where the files of {@code output} are, from the work folder
   */
  public record JoinedStep(
      Strategy strategy,
      String reason,
      List<Long> reducerRows,
      long spilledRows,
      String folder,
      StoredRows output,
      List<StoredFile> unmatchedLeft,
      List<StoredFile> unmatchedRight) {}

  public JoinedStep of(JoinStep step) {
    return steps.get(step.number() - 1);
  }

  public JoinedStep last() {
    return steps.get(steps.size() - 1);
  }

  /** The rows on one side of {@code step}, all of whose earlier steps are done. */
  public StoredRows input(JoinStep step, Side side, Ingested ingested) {
    return side == Side.LEFT && step.number() > 1
        ? steps.get(step.number() - 2).output()
        : ingested.table(step.input(side).name()).rows();
  }

  @Override
  public List<StoredFile> files() {
    return steps.stream()
        .flatMap(
            step -> Stream.of(step.output().files(), step.unmatchedLeft(), step.unmatchedRight()))
        .flatMap(List::stream)
        .toList();
  }
}
