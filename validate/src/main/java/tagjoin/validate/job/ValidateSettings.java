package tagjoin.validate.job;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.core.mapreduce.Resources;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.result.RowFile;
import tagjoin.core.row.Origins;

/**
 * What every task of one join's validation knows.
 *
 * @param cutFrom all of the right's files if they are to give {@link Cuts}, and otherwise none
 * @param busyFrom all that the join set aside, for the short proof of {@link QuietRows}; otherwise
 *     null
 */
public record ValidateSettings(
    JoinStep step,
    Origins origins,
    Resources resources,
    int buckets,
    boolean emptyStrings,
    boolean mindsLineBreaks,
    List<RowFile> cutFrom,
    @Nullable List<ValidationInput> busyFrom) {}
