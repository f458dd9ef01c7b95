package tagjoin.validate.job;

import tagjoin.core.mapreduce.Resources;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.row.Origins;

/** What every task of one join's validation knows. */
public record ValidateSettings(
    JoinStep step,
    Origins origins,
    Resources resources,
    int buckets,
    boolean emptyStrings,
    boolean mindsLineBreaks) {}
