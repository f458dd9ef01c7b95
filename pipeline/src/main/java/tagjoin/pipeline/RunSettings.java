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
  /** Replaces nothing, accepts no failed check, and compares the night with earlier ones. */
  public static final RunSettings DEFAULT = new RunSettings(false, List.of(), true, null, false);

  public RunSettings withReplace(boolean replace) {
    return new RunSettings(replace, accept, usesHistory, log, andLater);
  }

  public RunSettings withAccept(List<String> accept) {
    return new RunSettings(replace, List.copyOf(accept), usesHistory, log, andLater);
  }

  public RunSettings withoutHistory() {
    return new RunSettings(replace, accept, false, log, andLater);
  }

  public RunSettings withLog(Path log) {
    return new RunSettings(replace, accept, usesHistory, log, andLater);
  }

  public RunSettings withAndLater(boolean andLater) {
    return new RunSettings(replace, accept, usesHistory, log, andLater);
  }
}
