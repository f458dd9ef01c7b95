package tagjoin.pipeline.commit;

import java.util.List;
import tagjoin.report.Report;

/**
 * What {@link Committer#verify} found.
 *
 * @param problems none if the output is as it was published
 * @param closed the private files that this user may not read, which were not checked
 * @param notes what else was checked in another way than usual
 */
public record Verification(
    Report report,
    List<String> problems,
    int checkedFiles,
    List<String> closed,
    List<String> notes) {}
