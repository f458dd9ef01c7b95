package tagjoin.pipeline.work;

import java.util.List;
import tagjoin.plan.result.StageResult;
import tagjoin.storage.Attempt;

/** A stage that is done, and what it left. */
public record FinishedStage<T extends StageResult>(
    Attempt attempt, T result, long millis, List<String> changeTimes) {}
