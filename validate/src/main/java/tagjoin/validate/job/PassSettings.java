package tagjoin.validate.job;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.core.mapreduce.Resources;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.result.RowFile;
import tagjoin.core.row.Origins;
import tagjoin.core.row.RowTraits;

/** What every task knows that validates some joins which ran as one job. */
public record PassSettings(
    List<Join> joins,
    Origins origins,
    Resources resources,
    RowTraits traits,
    boolean mindsLineBreaks) {
  /**
   * One of them.
   *
   * @param buckets the same number for each reducer
   * @param right all of its right side's files, if they are to be held or to give {@link Cuts};
   *     otherwise none
   * @param busyFrom all that the join set aside, for the short proof of {@link QuietRows};
   *     otherwise null
   */
  public record Join(
      JoinStep step,
      int buckets,
      long rightRows,
      List<RowFile> right,
      @Nullable List<ValidationInput> busyFrom) {}

  /** Each join has its own slots in the shuffle, after those of the joins before it. */
  int firstSlotOf(int join) {
    return joins.subList(0, join).stream().mapToInt(Join::buckets).sum();
  }

  ValidateSettings of(int index) {
    Join join = joins.get(index);
    boolean handedOn = index < joins.size() - 1;
    return new ValidateSettings(
        join.step(),
        handedOn,
        origins,
        resources,
        resources.bufferMemory() / joins.size(),
        join.buckets(),
        traits,
        mindsLineBreaks,
        handedOn ? List.of() : join.right(),
        join.busyFrom());
  }
}
