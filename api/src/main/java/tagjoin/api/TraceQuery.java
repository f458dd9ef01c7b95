package tagjoin.api;

import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** What {@link Tagjoin#trace} looks for. Each method returns a changed copy. */
public final class TraceQuery {
  private final Map<String, String> values;
  private final LocalDate from;
  private final LocalDate through;

  private TraceQuery(Map<String, String> values, LocalDate from, LocalDate through) {
    this.values = values;
    this.from = from;
    this.through = through;
  }

  /** The rows of every night that have all these values, each in the column of its name. */
  public static TraceQuery of(Map<String, String> values) {
    if (values.isEmpty()) {
      throw new IllegalArgumentException("A trace needs at least one column and its value");
    }
    return new TraceQuery(new LinkedHashMap<>(values), LocalDate.MIN, LocalDate.MAX);
  }

  /** Leaves out the nights before this one. */
  public TraceQuery from(LocalDate first) {
    return new TraceQuery(values, first, through);
  }

  /** Leaves out the nights after this one. */
  public TraceQuery through(LocalDate last) {
    return new TraceQuery(values, from, last);
  }

  Map<String, String> values() {
    return values;
  }

  /** An output without a date is covered only if no night is left out. */
  boolean covers(Optional<LocalDate> night) {
    return night
        .map(day -> !day.isBefore(from) && !day.isAfter(through))
        .orElse(from.equals(LocalDate.MIN) && through.equals(LocalDate.MAX));
  }
}
