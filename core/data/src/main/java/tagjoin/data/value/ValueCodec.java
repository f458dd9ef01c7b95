package tagjoin.data.value;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Int128;
import tagjoin.data.bytes.Range;
import tagjoin.data.type.ColumnType;

/**
 * Converts the values of one type between text and cells, and refuses any text that would lose
 * something. A codec holds one value at a time, so each thread needs its own.
 *
 * <pre>
 * text in the column's notation ── parse ──▶         ── print ──▶ text in the plain notation
 *                                            value()
 * a cell, as text or binary ─────── read ──▶         ── write ──▶ a cell
 * </pre>
 *
 * <p>A value is a 128-bit number that sorts as the value does, in the units that Parquet stores:
 * the decimal(5,2) 12.5 is 1250, and the date 1970-01-03 is 2. Most types are written as a {@link
 * BinaryCell}. Integers and booleans are written as their plain text, which is about as short and
 * as quick, and which can serve as a key as it stands.
 *
 * <p>Every array must have the spare bytes of a {@link Bytes}, and no cell may be null.
 */
public abstract class ValueCodec {
  /** What {@link #parse} saw of a text, which spares {@link #printsAs} the printing. */
  enum Spelling {
    /** As {@link #print} writes it. */
    PLAIN,
    /** Perhaps in another way. Keeping such a text costs less than finding out. */
    OWN,
    UNKNOWN
  }

  final ColumnType type;
  final Int128 value = new Int128();
  Spelling spelling = Spelling.UNKNOWN;
  private final int tag;
  private final Bytes text = new Bytes();
  private @Nullable ValueCodec plain;
  private @Nullable CellPrinter printer;

  ValueCodec(ColumnType type) {
    this.type = type;
    this.tag = BinaryCell.tagOf(type);
  }

  public static ValueCodec of(ColumnType type) {
    return switch (type.kind()) {
      case INTEGER, UNSIGNED -> new IntegerCodec(type);
      case DECIMAL -> new DecimalCodec(type);
      case DOUBLE, FLOAT -> new FloatCodec(type);
      case BOOLEAN -> new BooleanCodec(type);
      case DATE, TIMESTAMP, UTC_TIMESTAMP, INT96, UTC_INT96 -> new MomentCodec(type);
      case TIME, UTC_TIME -> new TimeCodec(type);
      case UUID -> new UuidCodec(type);
      case STRING, JSON, BINARY, ANY_NUMBER, ANY_MOMENT, NESTED -> new TextCodec(type);
    };
  }

  /** The text that {@code text} comes back as after being stored, or null if it does not fit. */
  public static @Nullable String canonical(ColumnType type, String text) {
    ValueCodec codec = of(type);
    Bytes bytes = Bytes.of(text);
    return codec.parse(bytes.array(), 0, bytes.length()) ? codec.toString() : null;
  }

  /** The current value, which the caller may set. */
  public final Int128 value() {
    return value;
  }

  /** Takes the value of a text. Returns false if the type cannot hold it without loss. */
  public abstract boolean parse(byte[] bytes, int start, int end);

  /** Adds the value as text. */
  public abstract void print(Bytes out);

  /**
   * Whether the type has a {@link #value}. Text, bytes and decimals of over 38 digits have none.
   */
  public boolean hasValue() {
    return true;
  }

  /**
   * Whether the type holds the value. A file may store an integer or a decimal beyond its range.
   */
  public boolean isInRange() {
    return true;
  }

  /** Takes the value of a cell in any form. Returns false if the type cannot hold it. */
  public final boolean read(byte[] bytes, int start, int end) {
    if (!BinaryCell.isAt(bytes, start)) {
      return parse(bytes, start, end);
    }
    if (bytes[start + 1] != tag) {
      return readOther(bytes, start, end);
    }
    BinaryCell.read(bytes, start, end, value);
    return isInRange();
  }

  /** Reads a cell that has text, or that is of another type, such as a timestamp for an INT96. */
  private boolean readOther(byte[] bytes, int start, int end) {
    if (BinaryCell.hasText(bytes, start)) {
      return read(bytes, BinaryCell.valueStart(start), BinaryCell.textStart(bytes, start));
    }
    printer = printer == null ? new CellPrinter() : printer;
    text.clear();
    printer.print(bytes, start, end, text);
    // The column's notation does not apply to what a codec has printed.
    plain = plain == null ? of(type.in(null)) : plain;
    boolean fits = plain.parse(text.array(), 0, text.length());
    value.set(plain.value);
    return fits;
  }

  /** Adds the value as a cell. Equal values give equal cells. */
  public final void write(Bytes out) {
    if (!isBinary()) {
      print(out);
    } else {
      out.setLength(
          BinaryCell.write(
              tag, value.high(), value.low(), out.reserve(BinaryCell.MOST_BYTES), out.length()));
    }
  }

  /**
   * Adds a batch of values as cells, or as text, and puts the {@link Range} of each in {@code
   * cells}.
   */
  public final void writeAll(
      ValueVector values, int count, boolean asText, Bytes out, long[] cells) {
    long[] highs = values.highs();
    long[] lows = values.lows();
    if (asText || !isBinary()) {
      for (int i = 0; i < count; i++) {
        int start = out.length();
        value.set(highs[i], lows[i]);
        print(out);
        cells[i] = Range.of(start, out.length() - start);
      }
      return;
    }
    byte[] bytes = out.reserve(count * BinaryCell.MOST_BYTES);
    int at = out.length();
    for (int i = 0; i < count; i++) {
      int end = BinaryCell.write(tag, highs[i], lows[i], bytes, at);
      cells[i] = Range.of(at, end - at);
      at = end;
    }
    out.setLength(at);
  }

  /** True only if {@link #write} would give this very cell for its value. */
  public boolean isAsWritten(byte[] bytes, int start, int end) {
    return BinaryCell.isAt(bytes, start) && bytes[start + 1] == tag;
  }

  /** Whether {@link #write} gives a {@link BinaryCell}, and not text. */
  public final boolean isBinary() {
    return tag != BinaryCell.NO_TAG;
  }

  /** Adds the value as a binary cell that keeps the text that it was just parsed from. */
  public final void writeWithText(byte[] bytes, int start, int end, Bytes out) {
    BinaryCell.addWithText(this, bytes, start, end, out);
  }

  /** True only if {@link #print} would give back the text that was just parsed. */
  public final boolean printsAs(byte[] bytes, int start, int end) {
    if (spelling != Spelling.UNKNOWN) {
      return spelling == Spelling.PLAIN;
    }
    text.clear();
    print(text);
    return Arrays.equals(bytes, start, end, text.array(), 0, text.length());
  }

  /** The value as {@link #print} writes it. */
  @Override
  public final String toString() {
    Bytes own = new Bytes();
    print(own);
    return own.toText();
  }
}
