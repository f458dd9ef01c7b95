package tagjoin.ingest.scan;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.NullValues;
import tagjoin.data.row.RecordHasher;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.data.row.TextRows;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.formats.parquet.ParquetRange;
import tagjoin.ingest.amount.AmountWriter;
import tagjoin.ingest.footer.ControlSums;
import tagjoin.ingest.footer.FooterFindings;
import tagjoin.plan.asof.IntervalReader;
import tagjoin.plan.asof.TimeColumns;
import tagjoin.plan.result.IngestedTable.Reject;
import tagjoin.plan.result.RecordMessage;

/**
 * Gives each record of a split its fate: row, rejected, blank, skipped or filtered. Every format
 * hands its records to this class. A well-formed record goes through these steps:
 *
 * <ol>
 *   <li>It is added to the file's {@link RecordsHash}.
 *   <li>{@link RowCoercer} converts it to the table's columns, and the table's {@code nulls} become
 *       null. {@link ImpliedDecimals} adds the points that the file leaves out.
 *   <li>{@link ControlSums} adds it to the sums that a footer or a control file is checked against.
 *   <li>{@link TypedValues} parses it, and each {@link AmountWriter} adds its column. It is
 *       rejected if a value does not fit its type, or if its interval ends before it starts.
 *   <li>{@link TableWriter} applies the filter and writes it.
 * </ol>
 *
 * <p>Steps 2 to 4 are skipped when the table needs none of them.
 */
public final class RecordRouter {
  private static final String WRONG_TYPE = "wrong_type";

  private final TableScan scan;
  private final TableScan.Shape shape;
  private final TableWriter out;
  private final IORunnable heartbeat;
  private final RowCoercer coercer;
  private final NullValues nulls;
  private final ImpliedDecimals implied;
  private final TypedValues types;
  private final List<AmountWriter> amounts;
  private final TextRows texts = new TextRows();
  private final FooterFindings footer = new FooterFindings();
  private final ControlSums sums;
  private final List<RecordMessage> warnings = new ArrayList<>();
  private final @Nullable IntervalReader intervals;
  private final boolean takesRowsAsTheyAre;

  private final @Nullable RecordHasher usedColumns;

  private final ContentHash content = new ContentHash();
  private final RecordsHash records = new RecordsHash();
  private @Nullable ParquetRange inPlace;
  private long rows;
  private long rejected;
  private long blank;
  private long skipped;

  /** The current record as its file has it. It is asked for only if the record is rejected. */
  public interface Written {
    long lines();

    /** Adds its text to a row, as one field. */
    void addTextTo(Bytes row);
  }

  public RecordRouter(TableScan scan, FileSplit split, TableWriter out, IORunnable heartbeat) {
    this.scan = scan;
    this.shape = scan.shapes().get(split.fileScan().shape());
    this.out = out;
    this.heartbeat = heartbeat;
    this.coercer = new RowCoercer(scan.columns(), shape, split.source());
    this.nulls = new NullValues(scan.settings().nulls(), binaryTypes());
    this.implied = new ImpliedDecimals(scan, shape);
    this.types = new TypedValues(scan, shape);
    this.amounts =
        scan.amounts().stream()
            .map(amount -> new AmountWriter(amount, scan.columns(), scan.binary()))
            .toList();
    this.sums =
        new ControlSums(
            scan.settings().summed(), scan.columns(), shape.format().isColumnar(), footer);
    TimeColumns times = scan.intervals();
    this.intervals = times == null ? null : new IntervalReader(times);

    this.usedColumns = hasherFor(Column.names(scan.columns()));

    this.takesRowsAsTheyAre =
        coercer.changesNothing()
            && types.parsesNothing()
            && amounts.isEmpty()
            && intervals == null
            && scan.settings().nulls().isEmpty()
            && scan.settings().summed().isEmpty();
  }

  private List<ColumnType> binaryTypes() {
    return IntStream.range(0, scan.columns().size())
        .filter(this::takesBinary)
        .mapToObj(i -> scan.columns().get(i).type())
        .toList();
  }

  /** Whether a format may hand over this column's values as binary cells. */
  public boolean takesBinary(int column) {
    ColumnType type = scan.columns().get(column).type();
    return scan.binary() && !type.isText() && shape.fields().get(column).stores(type);
  }

  /** A record as its file's digests cover it, which is valid until the next call. */
  public Row forDigests(Row record) {
    return scan.binary() && scan.digestsText() ? texts.of(record) : record;
  }

  public TableScan scan() {
    return scan;
  }

  public TableScan.Shape shape() {
    return shape;
  }

  /** The used columns that the file has, by their position in it. */
  public Map<Integer, Column> columnsByPosition() {
    Map<Integer, Column> columns = new HashMap<>();
    for (int i = 0; i < scan.columns().size(); i++) {
      columns.put(shape.fields().get(i).position(), scan.columns().get(i));
    }
    columns.remove(TableScan.Field.ABSENT);
    return columns;
  }

  /** Where a format notes what it finds at the end of a file. */
  public FooterFindings footer() {
    return footer;
  }

  /** The hash to which a format adds every record that it reads, whatever the record's fate. */
  public ContentHash content() {
    return content;
  }

  /**
   * Whether the job leaves columns out. Two files may differ only in those, so the format then
   * calls {@link #wholeRecords} or {@link #noteUnread}.
   */
  public boolean hasUnusedColumns() {
    return !scan.otherColumns().isEmpty();
  }

  /**
   * Returns a sink that hashes all values of an accepted record, given in the order of {@code
   * columns}.
   */
  public RowSink wholeRecords(List<String> columns) {
    RecordHasher hasher = hasherFor(columns);
    NullValues own = new NullValues(scan.settings().nulls());
    return record -> records.addWholeRecord(own.clear(record), hasher);
  }

  private @Nullable RecordHasher hasherFor(List<String> columns) {
    return scan.hashesRecords() ? new RecordHasher(columns) : null;
  }

  /** Records hashes of the unused columns, for a format that does not read them. */
  public void noteUnread(RecordsHash.Unread columns) {
    records.setUnread(columns);
  }

  /** Tells Hadoop that the task is alive. A format calls it every few thousand records. */
  public void heartbeat() throws IOException {
    heartbeat.run();
  }

  /** Takes a well-formed record, with one field for each of {@link #shape}'s. */
  public void accept(Row record, Written written) throws IOException {
    accept(record, record, written);
  }

  /** Takes one that may have binary cells, together with what {@link #forDigests} made of it. */
  public void accept(Row record, Row digested, Written written) throws IOException {
    hash(digested);
    if (takesRowsAsTheyAre) {
      out.keep(record);
      rows++;
    } else {
      examine(record, written);
    }
  }

  /** Adds a record to the file's {@link RecordsHash}. {@link #accept} does that itself. */
  public void hash(Row digested) {
    records.addUsedColumns(usedColumns == null ? digested : nulls.clear(digested), usedColumns);
  }

  /** Whether every well-formed record becomes a row with no change. */
  public boolean takesRowsAsTheyAre() {
    return takesRowsAsTheyAre;
  }

  /** Counts the records that stay in their file as rows. A format calls it at most once. */
  public void leaveInPlace(ParquetRange range) {
    inPlace = range;
    rows += range.count();
  }

  private void examine(Row record, Written written) throws IOException {
    Row coerced = implied.addPoints(nulls.clear(coercer.of(record)));
    if (!implied.unfit().isEmpty()) {
      rejectValue(
          implied.unfit().get(0).column(),
          written,
          new Reject(record.origin(), implied.unfit().get(0).problem(), null));
      return;
    }
    sums.add(coerced);
    Row typed = types.parse(coerced);
    List<TypeMismatch> mismatches = types.mismatches();
    Row row = mismatches.isEmpty() ? withAmounts(typed, mismatches) : typed;
    if (!mismatches.isEmpty()) {
      mismatches.forEach(mismatch -> out.noteMismatch(mismatch.column().name(), mismatch::explain));
      setAside(WRONG_TYPE, row.origin(), written, mismatches.get(0)::explain);
    } else if (intervals != null && intervals.read(row) && intervals.runsBackwards()) {
      setAside(
          "ends_before_start",
          row.origin(),
          written,
          () -> new Reject(row.origin(), intervals.explainBackwards(row), null));
    } else {
      out.keep(row);
      rows++;
    }
  }

  /** Adds to {@code mismatches} an amount that does not fit its type. */
  private Row withAmounts(Row typed, List<TypeMismatch> mismatches) {
    Row row = typed;
    for (AmountWriter amount : amounts) {
      Row longer = amount.addTo(row);
      if (longer == null) {
        mismatches.add(new TypeMismatch(amount.column(), amount.unfitNumber(), row.origin()));
        return row;
      }
      row = longer;
    }
    return row;
  }

  /** Rejects a record that cannot be parsed into values. */
  public void reject(String reason, long origin, Written written, Supplier<Reject> explained)
      throws IOException {
    sums.addUnreadable(origin);
    setAside(reason, origin, written, explained);
  }

  /** Rejects a record with a value that its format cannot convert to the column's type. */
  public void rejectValue(String column, Written written, Reject why) throws IOException {
    out.noteMismatch(column, () -> why);
    reject(WRONG_TYPE, why.origin(), written, () -> why);
  }

  private void setAside(String reason, long origin, Written written, Supplier<Reject> explained)
      throws IOException {
    out.reject(reason, origin, written.lines(), written::addTextTo, explained);
    rejected++;
  }

  public void blank() {
    blank++;
  }

  public void skip() {
    skipped++;
  }

  public void warn(long origin, Message warning) {
    warnings.add(new RecordMessage(origin, warning));
  }

  public SplitResult result(FileSplit split, RangeRead range) {
    return new SplitResult(
        split.number(),
        range,
        rows,
        rejected,
        blank,
        skipped,
        types.hasKeptText(),
        inPlace,
        content,
        records,
        footer,
        amounts.stream().flatMap(amount -> amount.seen().stream()).collect(Collectors.toSet()),
        warnings);
  }
}
