package tagjoin.data.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Digits;
import tagjoin.data.row.Fields;
import tagjoin.data.text.Ignore;
import tagjoin.data.text.IsoMoments;
import tagjoin.data.text.Notation;
import tagjoin.data.text.Texts;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ComparisonRule;
import tagjoin.data.value.BinaryCell;
import tagjoin.data.value.CellPrinter;
import tagjoin.data.value.MomentNormalizer;
import tagjoin.data.value.NumberNormalizer;
import tagjoin.data.value.ValueNormalizer;

/**
 * Normalizes the values of one key column for {@link KeyReader}, so that equal keys have equal
 * bytes. As a number, "007.50" becomes "7.5". Most values are normalized already, which {@link
 * #isCanonical} sees from their bytes. The others take these steps:
 *
 * <ol>
 *   <li>Trim the value, and remove accents and case if the rule ignores them.
 *   <li>Remove the declared prefix.
 *   <li>Read a number, a date or a typed value. From text, remove punctuation and leading zeros if
 *       the rule ignores them.
 * </ol>
 */
public final class KeyNormalizer {
  /** A float holds every integer of this many digits exactly. */
  private static final int DIGITS_IN_A_FLOAT = 7;

  /** These go before the prefix does, so that the prefix is found however it is spelt. */
  private static final Set<Ignore> BEFORE_PREFIX = EnumSet.of(Ignore.ACCENTS, Ignore.CASE);

  /** The values that need no change. */
  private enum Canonical {
    TIDY_TEXT,
    ANY_TEXT,
    EMPTY_STRING,
    INTEGER,
    DECIMAL,
    SHORT_INTEGER,
    ISO_DATE,
    NONE
  }

  private final Canonical canonical;
  private final boolean isExact;
  private final Ignore[] beforePrefix;
  private final Ignore[] afterPrefix;
  private final byte @Nullable [] prefix;
  private final @Nullable ValueNormalizer values;
  private final boolean comparesByItsType;
  private final CellPrinter printer = new CellPrinter();
  private final Bytes text = new Bytes();

  public KeyNormalizer(KeyPart part) {
    Set<Ignore> ignored = part.how().ignored();
    this.canonical = canonicalUnder(part);
    this.isExact = part.how().equals(How.EXACT);
    this.beforePrefix = ignored.stream().filter(BEFORE_PREFIX::contains).toArray(Ignore[]::new);
    this.afterPrefix =
        ignored.stream().filter(rule -> !BEFORE_PREFIX.contains(rule)).toArray(Ignore[]::new);
    this.prefix = part.prefix() == null ? null : normalizePrefix(part.prefix());
    this.values = valuesOf(part);
    this.comparesByItsType = part.byValue() != null && !part.type().isText();
  }

  /** The prefix is trimmed, but a space at the end of a prefix counts. The "x" protects it. */
  private byte[] normalizePrefix(String written) {
    String tidy = Texts.tidy(written + "x");
    for (Ignore ignored : beforePrefix) {
      tidy = ignored.in(tidy);
    }
    return StringUtils.chop(tidy).getBytes(UTF_8);
  }

  private static @Nullable ValueNormalizer valuesOf(KeyPart part) {
    ComparisonRule byValue = part.byValue();
    if (part.how().isNumber() && !part.type().isNumber()) {
      return NumberNormalizer.ofText(
          byValue == null ? ComparisonRule.EXACT_NUMBERS : byValue, part.notation());
    }
    if (part.how().isDate()) {
      return byValue == null
          ? MomentNormalizer.ofText(part.notation())
          : MomentNormalizer.ofDays(part.type());
    }
    return byValue == null ? null : ValueNormalizer.of(byValue, part.type());
  }

  private static Canonical canonicalUnder(KeyPart part) {
    ComparisonRule byValue = part.byValue();
    if (part.prefix() != null) {
      return Canonical.NONE;
    }
    if (byValue == null) {
      return switch (part.how().as()) {
        case EXACT -> Canonical.ANY_TEXT;
        case TEXT -> part.how().ignored().isEmpty() ? Canonical.TIDY_TEXT : Canonical.EMPTY_STRING;
        case NUMBER -> Canonical.INTEGER;
        case DATE -> part.notation().pattern() == null ? Canonical.ISO_DATE : Canonical.NONE;
      };
    }
    return switch (byValue) {
      case EXACT_NUMBERS -> hasADecimalPoint(part.type()) ? Canonical.DECIMAL : Canonical.INTEGER;
      case FLOATS, DOUBLES -> Canonical.SHORT_INTEGER;
      case MOMENTS -> part.type().notation() == null ? Canonical.ISO_DATE : Canonical.NONE;
      case BOOLEANS -> Canonical.NONE;
    };
  }

  private static boolean hasADecimalPoint(ColumnType type) {
    Notation notation = type.notation();
    return type.kind() == ColumnType.Kind.DECIMAL
        && (notation == null || notation.decimal() == '.');
  }

  /** True only if a cell that is not null is normalized already, so that it can stay in place. */
  public boolean isCanonical(byte[] bytes, int start, int end) {
    return canonical == Canonical.TIDY_TEXT
        ? Texts.isTidy(bytes, start, end) || bytes[start] == Fields.EMPTY
        : isCanonicalOtherwise(bytes, start, end);
  }

  private boolean isCanonicalOtherwise(byte[] bytes, int start, int end) {
    return switch (canonical) {
      case ANY_TEXT -> !BinaryCell.isAt(bytes, start);
      case EMPTY_STRING -> bytes[start] == Fields.EMPTY;
      case INTEGER -> Digits.isPlainInteger(bytes, start, end);
      case DECIMAL -> Digits.isPlainDecimal(bytes, start, end);
      case SHORT_INTEGER ->
          end - start <= DIGITS_IN_A_FLOAT && Digits.isPlainInteger(bytes, start, end);
      case ISO_DATE -> IsoMoments.isADate(bytes, start, end);
      case TIDY_TEXT, NONE -> false;
    };
  }

  /** What {@link #normalize(byte[], int, int, Bytes)} adds for a text, or null if it fails. */
  public @Nullable String canonical(String value) {
    Bytes cell = Bytes.of(value);
    Bytes out = new Bytes();
    return value.isEmpty() || normalize(cell.array(), 0, cell.length(), out) ? out.toText() : null;
  }

  /**
   * Adds the normalized value of a cell that is not null, or nothing if the cell is only padding.
   * Returns false if it should be a number or a date and is not.
   */
  public boolean normalize(byte[] bytes, int start, int end, Bytes out) {
    boolean isBinary = BinaryCell.isAt(bytes, start);
    if (values != null
        && (isBinary ? comparesByItsType : prefix == null && Texts.isTidy(bytes, start, end))) {
      return values.normalize(bytes, start, end, out);
    }
    copyText(bytes, start, end);
    Texts.tidy(text);
    for (Ignore ignored : beforePrefix) {
      ignored.in(text);
    }
    if (removePrefix()) {
      Texts.tidy(text);
    }
    if (text.length() == 0) {
      return true;
    }
    if (values != null) {
      return values.normalize(text.array(), 0, text.length(), out);
    }
    if (isExact) {
      // Padding alone is null, but otherwise it counts.
      copyText(bytes, start, end);
      removePrefix();
    }
    for (Ignore ignored : afterPrefix) {
      ignored.in(text);
    }
    out.add(text.array(), 0, text.length());
    return true;
  }

  /** What reads the column's numbers, if it has numbers. It holds the one that was last added. */
  public @Nullable NumberNormalizer numbers() {
    return values instanceof NumberNormalizer numbers ? numbers : null;
  }

  private void copyText(byte[] bytes, int start, int end) {
    text.release();
    if (BinaryCell.isAt(bytes, start)) {
      printer.print(bytes, start, end, text);
    } else if (bytes[start] != Fields.EMPTY) {
      text.add(bytes, start, end);
    }
  }

  private boolean removePrefix() {
    byte[] bytes = text.array();
    if (prefix == null
        || !Arrays.equals(
            bytes, 0, Math.min(text.length(), prefix.length), prefix, 0, prefix.length)) {
      return false;
    }
    text.setLength(text.length() - prefix.length);
    System.arraycopy(bytes, prefix.length, bytes, 0, text.length());
    return true;
  }
}
