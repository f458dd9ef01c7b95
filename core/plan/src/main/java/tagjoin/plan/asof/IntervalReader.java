package tagjoin.plan.asof;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.data.row.FieldBoundaries;
import tagjoin.data.row.Row;
import tagjoin.data.value.SortKey;
import tagjoin.data.value.SortKeyEncoder;
import tagjoin.data.value.SortKeyReader;
import tagjoin.spec.Span;

/**
 * Reads the half-open interval [start, end) in which a row is valid, as two sort keys. If the next
 * version of a key ends a row sooner, the caller has to apply that.
 */
public final class IntervalReader {
  private final TimeColumns columns;
  private final FieldBoundaries boundaries;
  private final int startIndex;
  private final int endIndex;
  private final SortKeyReader starts;
  private final SortKeyReader ends;
  private final @Nullable Consumer<SortKey> addWithin;
  private final boolean withinCalendarDays;
  private final SortKey start = new SortKey();
  private final SortKey end = new SortKey();

  public IntervalReader(TimeColumns columns) {
    this.columns = columns;
    this.boundaries =
        new FieldBoundaries(
            columns.all().stream()
                .flatMapToInt(at -> IntStream.of(at.position(), at.position() + 1)),
            columns.width());
    this.startIndex = boundaries.indexOf(columns.start().position());
    TimeColumns.At last = columns.all().get(columns.all().size() - 1);
    this.endIndex = boundaries.indexOf(last.position());
    this.starts = columns.encoder().readerOf(columns.start().column().type());
    this.ends = columns.encoder().readerOf(last.column().type());
    Span within = columns.within();
    ChronoUnit unit = within == null ? null : within.unit();
    BigDecimal seconds = BigDecimal.valueOf(unit == null ? 1 : unit.getDuration().toSeconds());
    this.addWithin =
        within == null ? null : columns.encoder().adding(within.amount().multiply(seconds));
    this.withinCalendarDays = unit == ChronoUnit.DAYS && columns.start().isADate();
  }

  /** Reads a row's interval. Returns false if its start is null. */
  public boolean read(Row row) {
    int[] at = boundaries.find(row);
    if (!readTime(starts, row, at, startIndex, start)) {
      return false;
    }
    TimeColumns.At own = columns.end();
    if (addWithin != null) {
      addWithin.accept(end.set(start));
      SortKeyEncoder.toExclusiveEnd(
          end, withinCalendarDays, columns.start().column().type().zone());
    } else if (own == null || !readTime(ends, row, at, endIndex, end)) {
      end.setGreatest();
    } else if (columns.endIsInclusive()) {
      columns.toExclusiveEnd(end);
    }
    return true;
  }

  private static boolean readTime(SortKeyReader times, Row row, int[] at, int index, SortKey into) {
    return times.read(row.bytes(), at[index], at[index + 1] - 1, into);
  }

  public SortKey start() {
    return start;
  }

  public SortKey end() {
    return end;
  }

  /** Whether the end, as it is written, lies before the start. */
  public boolean runsBackwards() {
    return end.isBefore(start) || (columns.endIsInclusive() && end.isAt(start));
  }

  public Message explainBackwards(Row row) {
    List<String> values = row.values();
    TimeColumns.At own = requireNonNull(columns.end());
    return Message.of(
        "its '%s', %s, is earlier than its '%s', %s",
        own.column().name(),
        Message.value(values.get(own.position())),
        columns.start().column().name(),
        Message.value(values.get(columns.start().position())));
  }
}
