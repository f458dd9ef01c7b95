package tagjoin.api;

import java.util.List;
import java.util.Optional;
import tagjoin.report.Report;

/**
 * Whether one output is still as it was published.
 *
 * @param report empty if it cannot be read, and then {@code differences} says why
 * @param differences none if every file has the size, the checksum and the rows that the report
 *     gives
 * @param checkedFiles how many of the files that the report lists were looked at
 * @param unchecked the private files that this user may not read
 * @param notes what was checked in another way than usual, as after a compaction
 * @param stale why it does not belong among the other outputs: the nights up to it have not handed
 *     on their open rows in order, or it is a copy of one of them
 */
public record OutputCheck(
    String folder,
    Optional<Report> report,
    List<String> differences,
    int checkedFiles,
    List<String> unchecked,
    List<String> notes,
    Optional<String> stale) {
  OutputCheck asStale(String why) {
    return new OutputCheck(
        folder, report, differences, checkedFiles, unchecked, notes, Optional.of(why));
  }
}
