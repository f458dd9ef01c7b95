package tagjoin.report.chain;

import java.time.LocalDate;
import java.util.Optional;
import tagjoin.report.Report;

/**
 * Two nights with no published night between them. The link holds if the later one took exactly the
 * rows that the earlier one leaves open. Which run left them does not count, so a replace that
 * leaves the same rows open breaks nothing. A night without {@code carry} takes none and leaves
 * none.
 */
public record Link(LocalDate earlierDay, Report earlier, LocalDate laterDay, Report later) {

  public boolean holds() {
    return goneNight().isEmpty() && passesTheSameRows();
  }

  public boolean passesTheSameRows() {
    return earlier
        .carry()
        .map(Report.Carry::openDigest)
        .orElse("")
        .equals(later.carry().map(Report.Carry::broughtDigest).orElse(""));
  }

  /** The night between the two that the later one was built on, and that has been deleted. */
  public Optional<LocalDate> goneNight() {
    return later.carry().map(Report.Carry::from).map(LocalDate::parse).filter(earlierDay::isBefore);
  }

  /** The first night to run again if the link does not hold. */
  public LocalDate nightToRedo() {
    return goneNight().orElse(laterDay);
  }

  /** Says why the link does not hold. */
  public String fault() {
    return goneNight()
        .map(gone -> "%s was built on %s, which is gone".formatted(laterDay, gone))
        .orElse("%s did not take the rows that %s now leaves open".formatted(laterDay, earlierDay));
  }
}
