package tagjoin.plan.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tagjoin.data.key.How;
import tagjoin.data.key.KeyNormalizer;
import tagjoin.data.key.KeyPart;
import tagjoin.data.key.LiteralShapes;
import tagjoin.data.row.Bytes;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.text.Notation;
import tagjoin.data.text.Texts;
import tagjoin.data.type.ComparisonRule;
import tagjoin.data.type.ValueCodec;
import tagjoin.spec.Side;

/**
 * Brings one side's compared cells to a row of forms, which have equal bytes exactly when the cells
 * are the same. A form is a key's, except that null is one too, and so is what cannot be read:
 * "n/a" on both sides is no difference.
 */
public final class CellNormalizer {
  /** Starts the form of a cell that is no number or date. UTF-8 never uses it. */
  private static final byte UNREADABLE = (byte) 0xFD;

  private final Projection cells;
  private final KeyNormalizer[] forms;
  private final boolean[] plainNumbers;
  private final boolean asWritten;
  private final Bytes built = new Bytes();
  private final Row view = new Row();

  /** {@code width} is that of the side's rows. */
  public CellNormalizer(List<ComparedColumn> columns, Side side, int width) {
    List<KeyPart> parts = columns.stream().map(column -> column.part(side)).toList();
    this.cells = new Projection(parts.stream().mapToInt(KeyPart::column).toArray(), width);
    this.forms = parts.stream().map(KeyNormalizer::new).toArray(KeyNormalizer[]::new);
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

  /** The forms of such cells, which are valid as long. */
  public Row normalize(Row cells) {
    if (asWritten) {
      return cells;
    }
    built.clear();
    for (int column = 0, start = cells.start(); column < forms.length; column++) {
      int end = Fields.endOf(cells.bytes(), start);
      if (start < end) {
        addForm(column, cells.bytes(), start, end);
      }
      built.add(Fields.END);
      start = end + 1;
    }
    return view.view(built, cells.origin());
  }

  private void addForm(int column, byte[] bytes, int start, int end) {
    int kept = plainNumbers[column] ? LiteralShapes.endOfPlainDecimal(bytes, start, end) : start;
    if (kept > start || forms[column].isCanonical(bytes, start, end)) {
      built.add(bytes, start, kept > start ? kept : end);
      return;
    }
    String value = requireNonNull(Fields.value(bytes, start, end));
    String form = forms[column].canonical(value);
    if (form == null) {
      built.add(UNREADABLE);
    }
    built.add((form == null ? Texts.tidy(value) : form).getBytes(UTF_8));
  }

  /** {@code form} is one field, with its end. */
  public static boolean isNull(Row form) {
    return form.length() == 1;
  }

  public static boolean isUnreadable(Row form) {
    return form.bytes()[form.start()] == UNREADABLE;
  }

  /** The text of a form that is not null. */
  public static String text(Row form) {
    int start = form.start() + (isUnreadable(form) ? 1 : 0);
    return Objects.requireNonNullElse(Fields.value(form.bytes(), start, form.end() - 1), "");
  }

  /** The number in the form of a column of numbers; null unless it is one that can be added. */
  public static @Nullable BigDecimal number(Row form) {
    // This leaves out null, what is unreadable, NaN and the infinities.
    if (isNull(form)
        || isUnreadable(form)
        || !LiteralShapes.isDigit(form.bytes()[form.end() - 2])
        || form.length() > ValueCodec.LONGEST_NUMBER) {
      return null;
    }
    BigDecimal number =
        new BigDecimal(new String(form.bytes(), form.start(), form.length() - 1, UTF_8));
    return Math.abs(number.scale()) > ValueCodec.LONGEST_NUMBER ? null : number;
  }
}
