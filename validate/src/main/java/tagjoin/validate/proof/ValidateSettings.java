package tagjoin.validate.proof;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Origins;
import tagjoin.data.row.RowTraits;
import tagjoin.plan.JoinStep;
import tagjoin.runtime.Resources;
import tagjoin.runtime.task.RowFile;

/**
 * The part of {@code ValidationJobSettings} that concerns one join.
 *
 * @param pipelined whether its rows went straight to the next join
 * @param bufferMemory its share of a task's buffer memory
 */
public record ValidateSettings(
    JoinStep step,
    boolean pipelined,
    Origins origins,
    Resources resources,
    long bufferMemory,
    int buckets,
    RowTraits traits,
    boolean countsLineBreaks,
    List<RowFile> rightFiles,
    @Nullable List<ValidationInput> suspectKeyFiles) {}
