package tagjoin.report.history;

import java.io.IOException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Causes;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.report.Report;

/**
 * The reports of a job's earlier nights, which the history checks and the page's charts use. Each
 * report is read when it is first needed.
 */
public final class History {
  /** Together with tonight, these make the 30 nights that the page shows. */
  private static final int RECENT = 29;

  private static final int WEEKS = 12;

  /** A place where a night may have been published. */
  public interface Entry {
    @Nullable LocalDate day();

    /**
     * Returns the report, or empty if this job has published nothing there. Throws if that cannot
     * be determined.
     */
    Optional<Report> read() throws IOException;
  }

  private final List<? extends Entry> entries;
  private final Map<Entry, Optional<Night>> read = new HashMap<>();
  private final List<Message> warnings = new ArrayList<>();

  /**
   * Creates a history.
   *
   * @param entries the places to look, the latest first
   * @param gaps warnings about places that could not be listed
   */
  public History(List<? extends Entry> entries, List<Message> gaps) {
    this.entries = entries;
    warnings.addAll(gaps);
  }

  /** Returns the most recent nights, the latest first. */
  public List<Night> recent() {
    return nights(entries.stream().limit(RECENT));
  }

  /** Returns the most recent nights that fell on this weekday, the latest first. */
  List<Night> on(DayOfWeek weekday) {
    return nights(
        entries.stream()
            .filter(entry -> entry.day() != null && entry.day().getDayOfWeek() == weekday)
            .limit(WEEKS));
  }

  private List<Night> nights(Stream<? extends Entry> wanted) {
    return wanted
        .map(entry -> read.computeIfAbsent(entry, this::read))
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<Night> read(Entry entry) {
    try {
      return entry.read().map(report -> new Night(entry.day(), report));
    } catch (IOException | TagjoinException e) {
      warnings.add(
          Message.of(
              "%s is left out of the history, since its report cannot be read: %s",
              entry.day() == null ? "The last output" : entry.day(), Causes.asMessage(e)));
      return Optional.empty();
    }
  }

  /** Returns warnings about the nights that were needed so far and could not be listed or read. */
  List<Message> warnings() {
    return warnings;
  }
}
