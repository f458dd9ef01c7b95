package tagjoin.pipeline;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options of one run that are not part of the job.
 *
 * @param replace whether an output that tagjoin published earlier may be replaced
 * @param accept the checks that may fail on this run
 * @param usesHistory whether the run is compared with the job's earlier outputs
 * @param log a local log file, which a run that stops copies into its work folder
 * @param andLater whether {@link LaterNights} will redo the nights after this one
 */
public record RunSettings(
    boolean replace,
    List<String> accept,
    boolean usesHistory,
    @Nullable Path log,
    boolean andLater) {
  public RunSettings(
      boolean replace, List<String> accept, boolean usesHistory, @Nullable Path log) {
    this(replace, accept, usesHistory, log, false);
  }
}
