package tagjoin.pipeline;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the command adds to the job.
 *
 * @param accept the checks that may fail on this run
 * @param usesHistory whether earlier outputs are the job's history
 * @param log a file on this machine, of which a run that stops leaves a copy in its work folder
 */
public record RunSettings(
    boolean replace, List<String> accept, boolean usesHistory, @Nullable Path log) {}
