package tagjoin.validate.history;

import java.io.IOException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.core.message.Causes;
import tagjoin.core.message.Message;
import tagjoin.core.message.TagjoinException;
import tagjoin.validate.report.Report;

/** A job's published nights before tonight. A report is read when it is first needed. */
public final class History {
  /** With tonight, the nights that the page shows. */
  static final int RECENT = 29;

  /** A place where a night may have been published. */
  public interface Entry {
    @Nullable LocalDate day();

    /** Empty if nothing of this job's is published there. Throws if that cannot be told. */
    Optional<Report> read() throws IOException;
  }

  private final List<? extends Entry> entries;
  private final Map<Entry, Optional<Night>> read = new HashMap<>();
  private final List<Message> warnings = new ArrayList<>();

  /** {@code entries} come from the latest back. */
  public History(List<? extends Entry> entries) {
    this.entries = entries;
  }

  /** For nights that cannot be listed. */
  public static History unknown(Message why) {
    History none = new History(List.of());
    none.warnings.add(why);
    return none;
  }

  /** From the latest back. */
  public List<Night> recent() {
    return nights(entry -> true).limit(RECENT).toList();
  }

  /** From the latest back, and only as far as it is consumed. */
  Stream<Night> on(DayOfWeek weekday) {
    return nights(entry -> entry.day() != null && entry.day().getDayOfWeek() == weekday);
  }

  private Stream<Night> nights(Predicate<Entry> wanted) {
    return entries.stream()
        .filter(wanted)
        .map(entry -> read.computeIfAbsent(entry, this::read))
        .flatMap(Optional::stream);
  }

  private Optional<Night> read(Entry entry) {
    try {
      return entry.read().map(report -> new Night(entry.day(), report));
    } catch (IOException | TagjoinException e) {
      warnings.add(
          Message.of(
              "%s is left out of the history, since its report cannot be read: %s",
              entry.day() == null ? "The last output" : entry.day(), Causes.describe(e)));
      return Optional.empty();
    }
  }

  /** Of the nights that were needed so far. */
  List<Message> warnings() {
    return warnings;
  }
}
