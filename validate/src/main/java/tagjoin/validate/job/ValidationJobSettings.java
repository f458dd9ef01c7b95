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

/** The settings of every task in the job that validates one join, or several that were fused. */
public record ValidationJobSettings(
    List<Join> joins,
    Origins origins,
    Resources resources,
    RowTraits traits,
    boolean countsLineBreaks) {
  /**
   * The settings of one join.
   *
   * @param buckets a multiple of the number of reducers
   * @param lookupBytes the size of {@code lookupFiles}, plus that of their keys
   * @param lookupFiles the right's files if a replay must look them up, and otherwise none
   * @param rightFiles see {@code JoinProof#filesForMapTasks}
   * @param suspectKeyFiles under {@code ShortProof}, the files of all that the join set aside;
   *     otherwise null
   */
  public record Join(
      JoinStep step,
      int buckets,
      long rightRows,
      long lookupBytes,
      List<RowFile> lookupFiles,
      List<RowFile> rightFiles,
      @Nullable List<ValidationInput> suspectKeyFiles) {}

  /** Each join's share of a task's buffers. */
  public static long bufferMemory(Resources resources, int joins) {
    return resources.bufferMemory() / joins;
  }

  /** Returns a join's first shuffle partition. Its buckets follow those of the joins before it. */
  int firstPartitionOf(int join) {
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
        countsLineBreaks,
        join.rightFiles(),
        join.suspectKeyFiles());
  }
}
