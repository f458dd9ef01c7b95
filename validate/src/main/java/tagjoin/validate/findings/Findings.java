package tagjoin.validate.findings;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Swar;
import tagjoin.data.row.Row;
import tagjoin.plan.result.IngestedTable;
import tagjoin.spec.Cardinality;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.RowSum;

/**
 * What validation found about one join. Each task fills one, and the driver adds them up. They are
 * stored as JSON in the stage's manifest, under the names of their fields.
 */
public final class Findings {
  private final SideFindings left = new SideFindings();
  private final SideFindings right = new SideFindings();
  private final RowSum predicted = new RowSum();
  private final RowSum written = new RowSum();
  private final TopKeys placeholders = new TopKeys();
  private final TopKeys overFanOutLimit = new TopKeys();
  private final RowSum unmatched = new RowSum();
  private final RowSum setAside = new RowSum();
  private final MatchForecast forecast = new MatchForecast();
  private final CompareFindings compared = new CompareFindings();
  private final UnchangedRowFindings unchanged = new UnchangedRowFindings();
  private final OpenFindings openLeft = new OpenFindings();
  private final OpenFindings openRight = new OpenFindings();
  private @Nullable KindFindings ofKind;
  private long keptFiltered;
  private long rowsWithLineBreaks;
  private long rejected;
  private long rejectedChecksum;

  public SideFindings side(Side side) {
    return side == Side.LEFT ? left : right;
  }

  /** Whether both sides have rows and yet none matches. */
  public boolean nothingMatches() {
    return left.matched() == 0 && left.rows() > 0 && right.rows() > 0;
  }

  /** The sides that repeat a key though {@code declared} forbids it. */
  public List<Side> repeatingAgainst(@Nullable Cardinality declared) {
    return Side.BOTH.stream()
        .filter(
            own ->
                declared != null
                    && !declared.allowsRepeats(own)
                    && side(own).repeatedKeyCount() > 0)
        .toList();
  }

  public RowSum predicted() {
    return predicted;
  }

  public RowSum written() {
    return written;
  }

  /** Keys such as "N/A" that matched each other, counted from the left. */
  public TopKeys placeholders() {
    return placeholders;
  }

  /**
   * The keys that exceed the {@link FanOutLimit}, counted from the left. Each one's {@code second}
   * is the origin of its first right row.
   */
  public TopKeys overFanOutLimit() {
    return overFanOutLimit;
  }

  /** The rows of both sides that have no partner, as the tables predict them. */
  public RowSum unmatched() {
    return unmatched;
  }

  /** The rows that the join set aside and that were copied to {@code _unmatched}. */
  public RowSum setAside() {
    return setAside;
  }

  /** Returns the findings of this join's kind, which start as {@code empty}. */
  public <K extends KindFindings> K ofKind(Class<K> type, Supplier<K> empty) {
    if (ofKind == null) {
      ofKind = empty.get();
    }
    return type.cast(ofKind);
  }

  public CompareFindings compared() {
    return compared;
  }

  public UnchangedRowFindings unchanged() {
    return unchanged;
  }

  public OpenFindings open(Side side) {
    return side.pick(openLeft, openRight);
  }

  /** The filtered rows that were copied to {@code _dropped}. */
  public long keptFiltered() {
    return keptFiltered;
  }

  public void addKeptFiltered() {
    keptFiltered++;
  }

  public MatchForecast forecast() {
    return forecast;
  }

  /** Whether the records that were copied to {@code _rejected} are those of these tables. */
  public boolean rejectedAreThoseOf(List<IngestedTable> tables) {
    return rejected == tables.stream().mapToLong(table -> table.rejected().count()).sum()
        && rejectedChecksum
            == tables.stream().mapToLong(IngestedTable::rejectedChecksum).reduce(0, Long::sum);
  }

  /** The output rows with a line break or NUL in a value; 0 unless the job asked for that count. */
  public long rowsWithLineBreaks() {
    return rowsWithLineBreaks;
  }

  public void countLineBreaks(Row written) {
    if (Swar.contains(written.bytes(), written.start(), written.end(), Swar.repeated('\n'))
        || Swar.contains(written.bytes(), written.start(), written.end(), Swar.repeated('\r'))
        || Swar.contains(written.bytes(), written.start(), written.end(), Swar.repeated(0))) {
      rowsWithLineBreaks++;
    }
  }

  public void addRejected(Row record) {
    rejected++;
    rejectedChecksum += IngestedTable.checksumOf(record);
  }

  public void add(Findings other) {
    left.add(other.left);
    right.add(other.right);
    predicted.add(other.predicted);
    written.add(other.written);
    placeholders.addAll(other.placeholders);
    overFanOutLimit.addAll(other.overFanOutLimit);
    unmatched.add(other.unmatched);
    setAside.add(other.setAside);
    forecast.add(other.forecast);
    if (ofKind == null) {
      ofKind = other.ofKind;
    } else if (other.ofKind != null) {
      ofKind.add(other.ofKind);
    }
    compared.add(other.compared);
    unchanged.add(other.unchanged);
    openLeft.add(other.openLeft);
    openRight.add(other.openRight);
    keptFiltered += other.keptFiltered;
    rowsWithLineBreaks += other.rowsWithLineBreaks;
    rejected += other.rejected;
    rejectedChecksum += other.rejectedChecksum;
  }
}
