package tagjoin.pipeline;

import java.util.List;

/**
 * What the command adds to the job.
 *
 * @param accept the checks that may fail on this run
 * @param remembers whether earlier outputs are the job's history
 */
public record RunSettings(boolean replace, List<String> accept, boolean remembers) {}
