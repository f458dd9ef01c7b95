package tagjoin.ingest.amount;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Int128;
import tagjoin.data.row.ColumnRun;
import tagjoin.data.row.Row;
import tagjoin.data.text.Decimal;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.value.ValueCodec;
import tagjoin.plan.where.Filter;
import tagjoin.plan.where.RowFilter;

/**
 * Works out one {@link AmountColumn} of each row, exactly. An empty cell is 0, and all of them
 * empty is null.
 */
public final class AmountWriter {
  private record Term(ColumnRun place, ValueCodec codec, boolean isSubtracted) {}

  private final Column column;
  private final boolean binary;
  private final ColumnRun place;
  private final List<Term> terms;
  private final @Nullable RowFilter negativeIf;

  /** Holds each term and the running sum, which may have more digits than the column's type. */
  private final ValueCodec wide;

  private final ValueCodec result;
  private final Int128 sum = new Int128();
  private final Row cell = new Row();
  private final Bytes text = new Bytes();
  private final Bytes fields = new Bytes();
  private final Row written = new Row();

  /**
   * {@code read} are the columns of the rows that it is given, whose values must fit their types.
   */
  public AmountWriter(AmountColumn amount, List<Column> read, boolean binary) {
    this.column = amount.column();
    this.binary = binary;
    this.place = new ColumnRun(amount.position(), amount.position() + 1, read.size());
    this.terms =
        Stream.concat(
                amount.plus().stream().map(at -> term(at, read, false)),
                amount.minus().stream().map(at -> term(at, read, true)))
            .toList();
    this.negativeIf =
        amount.negativeIf().tests().isEmpty() ? null : new RowFilter(amount.negativeIf());
    this.wide =
        ValueCodec.of(
            new ColumnType(
                ColumnType.Kind.DECIMAL, Decimal.DIGITS_IN_128_BITS, column.type().scale()));
    this.result = ValueCodec.of(column.type());
  }

  private static Term term(int position, List<Column> read, boolean isSubtracted) {
    return new Term(
        new ColumnRun(position, position + 1, read.size()),
        ValueCodec.of(read.get(position).type()),
        isSubtracted);
  }

  public Column column() {
    return column;
  }

  /**
   * Returns the row with its amount, which is valid until the next call, or null if a number does
   * not fit. See {@link #unfitNumber}.
   */
  public @Nullable Row addTo(Row row) {
    boolean turned = negativeIf != null && negativeIf.passes(row);
    boolean hasValue = false;
    sum.set(0);
    for (Term term : terms) {
      if (term.place().in(row, cell).length() > 1) {
        hasValue = true;
        if (!add(term, term.isSubtracted() != turned)) {
          return null;
        }
      }
    }
    result.value().set(sum);
    return result.isInRange() ? replaced(row, hasValue) : null;
  }

  /** Those of the values of "negative_if" that a row has had. */
  public Set<Filter.Listed> seen() {
    return negativeIf == null ? Set.of() : negativeIf.seen();
  }

  private boolean add(Term term, boolean isSubtracted) {
    term.codec().read(cell.bytes(), cell.start(), cell.end() - 1);
    text.clear();
    term.codec().print(text);
    if (!wide.parse(text.array(), 0, text.length())) {
      return false;
    }
    if (isSubtracted) {
      wide.value().negate();
    }
    wide.value().set(sum.add(wide.value()));
    text.clear();
    return wide.isInRange();
  }

  /** The term or the sum for which {@link #addTo} has just returned null. */
  public String unfitNumber() {
    return text.length() > 0 ? text.toText() : wide.toString();
  }

  private Row replaced(Row row, boolean hasValue) {
    place.in(row, cell);
    fields.release();
    fields.add(row.bytes(), row.start(), cell.start());
    if (hasValue && binary) {
      result.write(fields);
    } else if (hasValue) {
      result.print(fields);
    }
    fields.add(row.bytes(), cell.end() - 1, row.end());
    return written.view(fields, row.origin());
  }
}
