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

/** A job's published nights before tonight. A report is read when it is first needed. */
public final class History {
  /** With tonight, the nights that the page shows. */
  private static final int RECENT = 29;

  private static final int WEEKS = 12;

  /** A place where a night may have been published. */
  public interface Entry {
    @Nullable LocalDate day();

    /** Empty if nothing of this job's is published there. Throws if that cannot be told. */
    Optional<Report> read() throws IOException;
  }

  private final List<? extends Entry> entries;
  private final Map<Entry, Optional<Night>> read = new HashMap<>();
  private final List<Message> warnings = new ArrayList<>();

  /**
   * {@code entries} come from the latest back. {@code gaps} tell of those that could not be listed.
   */
  public History(List<? extends Entry> entries, List<Message> gaps) {
    this.entries = entries;
    warnings.addAll(gaps);
  }

  /** From the latest back. */
  public List<Night> recent() {
    return nights(entries.stream().limit(RECENT));
  }

  /** From the latest back. */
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

  /** Of the nights that were needed so far. */
  List<Message> warnings() {
    return warnings;
  }
}
