package tagjoin.plan.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.How;
import tagjoin.data.key.KeyNormalizer;
import tagjoin.data.key.KeyPart;
import tagjoin.data.key.LiteralShapes;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.text.Notation;
import tagjoin.data.text.Texts;
import tagjoin.data.type.ComparisonRule;
import tagjoin.data.type.ValueCodec;
import tagjoin.spec.Side;

/**
 * Turns one side's compared cells into normalized values, which have equal bytes exactly when the
 * cells are the same.
 *
 * <p>Cells are normalized as keys are, except that null and unreadable text also have a normalized
 * value. So "n/a" on both sides of a column of numbers is no difference.
 */
public final class CellNormalizer {
  /** Starts the normalized value of a cell that is no number or date. UTF-8 never uses it. */
  private static final byte UNREADABLE = (byte) 0xFD;

  private final Projection cells;
  private final KeyNormalizer[] normalizers;
  private final boolean[] plainNumbers;
  private final boolean asWritten;
  private final Bytes built = new Bytes();
  private final Row view = new Row();

  /** Creates a normalizer for the rows of {@code side}, which have {@code width} columns. */
  public CellNormalizer(List<ComparedColumn> columns, Side side, int width) {
    List<KeyPart> parts = columns.stream().map(column -> column.part(side)).toList();
    this.cells = new Projection(parts.stream().mapToInt(KeyPart::column).toArray(), width);
    this.normalizers = parts.stream().map(KeyNormalizer::new).toArray(KeyNormalizer[]::new);
    this.plainNumbers = new boolean[parts.size()];
    for (int i = 0; i < plainNumbers.length; i++) {
      plainNumbers[i] = hasPlainNumbers(parts.get(i));
    }
    this.asWritten =
        parts.stream().allMatch(part -> part.how().equals(How.EXACT) && part.prefix() == null);
  }

  private static boolean hasPlainNumbers(KeyPart part) {
    return part.byValue() == ComparisonRule.EXACT_NUMBERS
        && part.notation().equals(Notation.PLAIN)
        && part.type().notation() == null
        && part.prefix() == null;
  }

  /** A row's compared cells as they are written. They are valid until the next call. */
  public Row cellsOf(Row row) {
    return cells.of(row);
  }

  /** Normalizes the result of {@link #cellsOf}. The row is valid until the next call. */
  public Row normalize(Row cells) {
    if (asWritten) {
      return cells;
    }
    built.clear();
    for (int column = 0, start = cells.start(); column < normalizers.length; column++) {
      int end = Fields.endOf(cells.bytes(), start);
      if (start < end) {
        addNormalized(column, cells.bytes(), start, end);
      }
      built.add(Fields.END);
      start = end + 1;
    }
    return view.view(built, cells.origin());
  }

  private void addNormalized(int column, byte[] bytes, int start, int end) {
    int kept = plainNumbers[column] ? LiteralShapes.endOfPlainDecimal(bytes, start, end) : start;
    if (kept > start || normalizers[column].isCanonical(bytes, start, end)) {
      built.add(bytes, start, kept > start ? kept : end);
      return;
    }
    String value = requireNonNull(Fields.value(bytes, start, end));
    String normalized = normalizers[column].canonical(value);
    if (normalized == null) {
      built.add(UNREADABLE);
    }
    built.add((normalized == null ? Texts.tidy(value) : normalized).getBytes(UTF_8));
  }

  /** Whether a normalized value, given as one field with its terminator, is null. */
  public static boolean isNull(Row normalized) {
    return normalized.length() == 1;
  }

  public static boolean isUnreadable(Row normalized) {
    return normalized.bytes()[normalized.start()] == UNREADABLE;
  }

  /** The text of a normalized value that is not null. */
  public static String text(Row normalized) {
    int start = normalized.start() + (isUnreadable(normalized) ? 1 : 0);
    return Objects.requireNonNullElse(
        Fields.value(normalized.bytes(), start, normalized.end() - 1), "");
  }

  /** Parses a normalized value of a column of numbers. Returns null unless it can be summed. */
  public static @Nullable BigDecimal number(Row normalized) {
    // This leaves out null, what is unreadable, NaN and the infinities.
    if (isNull(normalized)
        || isUnreadable(normalized)
        || !LiteralShapes.isDigit(normalized.bytes()[normalized.end() - 2])
        || normalized.length() > ValueCodec.LONGEST_NUMBER) {
      return null;
    }
    BigDecimal number =
        new BigDecimal(
            new String(normalized.bytes(), normalized.start(), normalized.length() - 1, UTF_8));
    return Math.abs(number.scale()) > ValueCodec.LONGEST_NUMBER ? null : number;
  }
}
