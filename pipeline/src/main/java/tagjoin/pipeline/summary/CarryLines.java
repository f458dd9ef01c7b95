package tagjoin.pipeline.summary;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tagjoin.common.message.Phrases;
import tagjoin.pipeline.Outcome;
import tagjoin.pipeline.chain.RedoCommand;
import tagjoin.report.Report;
import tagjoin.spec.JobSpec;

/** What the summary says of {@code carry}: the rows that wait, and the nights that were redone. */
final class CarryLines {
  private static final int MOST_AGES = 5;

  private CarryLines() {}

  static List<String> of(Report.Carry carry) {
    List<String> lines = new ArrayList<>();
    lines.add(
        String.format(
            Locale.ROOT,
            "carry: %s%s, %,d expired, %,d open",
            carry.from() == null
                ? "this night starts a chain"
                : Phrases.number(carry.brought()) + " brought from " + carry.from(),
            carry.dropped() == 0
                ? ""
                : ", " + Phrases.number(carry.dropped()) + " of them replaced by a later row",
            carry.expired(),
            carry.open()));
    List<String> ages = new ArrayList<>();
    long listed = 0;
    for (Map.Entry<Integer, Long> age : carry.openByAge().entrySet()) {
      if (ages.size() == MOST_AGES) {
        ages.add(Phrases.number(carry.open() - listed) + " for up to " + carry.oldest() + " days");
        break;
      }
      listed += age.getValue();
      ages.add(
          Phrases.number(age.getValue())
              + (age.getKey() == 0 ? " new" : " for " + Phrases.count(age.getKey(), "day")));
    }
    if (!ages.isEmpty()) {
      lines.add("  waiting: " + String.join(", ", ages));
    }
    return lines;
  }

  /** A line for each other night of {@code --and-later}, and how to go on if one has stopped it. */
  static List<String> ofOtherNights(Outcome outcome) {
    List<String> lines = new ArrayList<>();
    for (Outcome night : outcome.otherNights()) {
      String open =
          night
              .report()
              .carry()
              .map(carry -> ", " + Phrases.number(carry.open()) + " open")
              .orElse("");
      int warnings = night.report().warnings().size();
      lines.add(
          night.name()
              + (night.summary() == null ? " is up to date: " : " is redone: ")
              + Phrases.count(night.report().outputRows(), "row")
              + open
              + (warnings == 0 ? "" : ", " + Phrases.count(warnings, "warning"))
              + ".");
    }
    JobSpec stopped = outcome.failure() == null ? null : requireNonNull(outcome.summary()).job();
    if (stopped != null && !lines.isEmpty()) {
      LocalDate night = stopped.chained().day();
      lines.add(
          "--and-later has stopped at "
              + night
              + ", so the nights from there on may be stale. To go on, run: "
              + RedoCommand.forTonight(stopped));
    }
    return lines;
  }
}
