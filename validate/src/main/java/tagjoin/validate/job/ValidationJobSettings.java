package tagjoin.validate.job;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Origins;
import tagjoin.data.row.RowTraits;
import tagjoin.plan.JoinStep;
import tagjoin.runtime.Resources;
import tagjoin.runtime.task.RowFile;
import tagjoin.validate.proof.ValidateSettings;
import tagjoin.validate.proof.ValidationInput;

/** What every task knows that validates some joins which ran as one job. */
public record ValidationJobSettings(
    List<Join> joins,
    Origins origins,
    Resources resources,
    RowTraits traits,
    boolean mindsLineBreaks) {
  /**
   * One of them.
   *
   * @param buckets the same number for each reducer
   * @param heldBytes those of {@code held} and of its {@code KeptKeys}
   * @param held all of the right's files if it was handed on, and otherwise none
   * @param rightFiles see {@code JoinProof#filesForMapTasks}
   * @param busyFrom all that the join set aside, for the short proof of {@code QuietRows};
   *     otherwise null
   */
  public record Join(
      JoinStep step,
      int buckets,
      long rightRows,
      long heldBytes,
      List<RowFile> held,
      List<RowFile> rightFiles,
      @Nullable List<ValidationInput> suspectKeyFiles) {}

  /** Each join's share of a task's buffers. */
  public static long bufferMemory(Resources resources, int joins) {
    return resources.bufferMemory() / joins;
  }

  /** Each join has its own slots in the shuffle, after those of the joins before it. */
  int firstSlotOf(int join) {
    return joins.subList(0, join).stream().mapToInt(Join::buckets).sum();
  }

  boolean isPipelined(int join) {
    return join < joins.size() - 1;
  }

  ValidateSettings of(int index) {
    Join join = joins.get(index);

    return new ValidateSettings(
        join.step(),
        isPipelined(index),
        origins,
        resources,
        bufferMemory(resources, joins.size()),
        join.buckets(),
        traits,
        mindsLineBreaks,
        join.rightFiles(),
        join.suspectKeyFiles());
  }
}
