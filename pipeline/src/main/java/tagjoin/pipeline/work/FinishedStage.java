package tagjoin.pipeline.work;

import java.util.List;
import tagjoin.plan.result.StageResult;
import tagjoin.storage.Attempt;

/**
 * A finished stage and its result.
 *
 * @param changeTimes the change time of each of the result's files when the stage finished
 */
public record FinishedStage<T extends StageResult>(
    Attempt attempt, T result, long millis, List<String> changeTimes) {}
