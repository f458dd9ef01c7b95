package tagjoin.data.key;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Utf8;
import tagjoin.data.row.Fields;
import tagjoin.data.text.DatePattern;
import tagjoin.data.text.Dates;
import tagjoin.data.text.Ignore;
import tagjoin.data.text.Numbers;
import tagjoin.data.text.Texts;
import tagjoin.data.type.ComparisonRule;
import tagjoin.data.type.ValueCodec;

/**
 * Normalizes the values of one key column for {@link KeyReader}, so that equal keys have equal
 * bytes. As a number, "007.50" becomes "7.5". Most values are normalized already, which {@link
 * #isCanonical} sees from their bytes. The others take these steps:
 *
 * <ol>
 *   <li>Trim the value, and remove accents and case if the rule ignores them.
 *   <li>Remove the declared prefix.
 *   <li>Parse a number, a date or a typed value. From text, remove punctuation and leading zeros if
 *       the rule ignores them.
 * </ol>
 */
public final class KeyNormalizer {
  /** A float holds every integer of this many digits exactly. */
  private static final int DIGITS_IN_A_FLOAT = 7;

  /** These go before the prefix does, so that the prefix is found however it is spelt. */
  private static final Set<Ignore> BEFORE_PREFIX = EnumSet.of(Ignore.ACCENTS, Ignore.CASE);

  private static final Set<Ignore> AFTER_PREFIX =
      EnumSet.of(Ignore.PUNCTUATION, Ignore.LEADING_ZEROS);

  private final KeyPart part;
  private final @Nullable DatePattern pattern;
  private final Ignore[] chain;
  private final boolean plainText;

  private final @Nullable String prefix;

  public KeyNormalizer(KeyPart part) {
    this.part = part;
    this.pattern = DatePattern.of(part.notation());
    this.chain = part.how().ignored().toArray(Ignore[]::new);
    this.plainText = part.how().equals(How.TEXT) && part.byValue() == null && part.prefix() == null;

    // The prefix is trimmed, but a space at the end of a prefix counts. The "x" protects it.
    this.prefix =
        part.prefix() == null
            ? null
            : StringUtils.chop(without(BEFORE_PREFIX, Texts.tidy(part.prefix() + "x")));
  }

  /**
   * True only if a value is normalized already. This is the common case, and it makes no string.
   */
  public boolean isCanonical(byte[] bytes, int start, int end) {
    return plainText ? isTidy(bytes, start, end) : isCanonicalOtherwise(bytes, start, end);
  }

  private boolean isCanonicalOtherwise(byte[] bytes, int start, int end) {
    ComparisonRule byValue = part.byValue();
    if (prefix != null) {
      return false;
    }
    if (byValue == null) {
      return switch (part.how().as()) {
        case EXACT -> true;
        case TEXT -> hasNothingToIgnore(bytes, start, end);
        case NUMBER -> LiteralShapes.isPlainInteger(bytes, start, end);
        case DATE -> pattern == null && LiteralShapes.isIsoDate(bytes, start, end);
      };
    }
    return switch (byValue) {
      case EXACT_NUMBERS -> LiteralShapes.isPlainInteger(bytes, start, end);
      case FLOATS, DOUBLES ->
          end - start <= DIGITS_IN_A_FLOAT && LiteralShapes.isPlainInteger(bytes, start, end);
      case MOMENTS -> part.type().notation() == null && LiteralShapes.isIsoDate(bytes, start, end);
      case BOOLEANS -> false;
    };
  }

  /**
   * The normalized value. It is empty if {@code value} is only padding, and null if it should be a
   * number or a date and is not.
   */
  public @Nullable String canonical(String value) {
    String tidy = withoutPrefix(without(BEFORE_PREFIX, Texts.tidy(value)));
    ComparisonRule byValue = part.byValue();
    if (tidy.isEmpty()) {
      return tidy;
    }
    if (byValue != null) {
      return byValue(byValue, tidy);
    }
    return switch (part.how().as()) {
      case EXACT -> StringUtils.removeStart(value, prefix);
      case TEXT -> without(AFTER_PREFIX, tidy);
      case NUMBER -> Numbers.canonical(tidy, part.notation());
      case DATE -> {
        LocalDate date = pattern == null ? Dates.read(tidy) : pattern.read(tidy);
        yield date == null ? null : date.toString();
      }
    };
  }

  /** Removes those of the differences that the rule ignores. */
  private String without(Set<Ignore> differences, String tidy) {
    String text = tidy;
    for (Ignore ignored : chain) {
      text = differences.contains(ignored) ? ignored.in(text) : text;
    }
    return text;
  }

  private String withoutPrefix(String text) {
    return prefix != null && text.startsWith(prefix)
        ? Texts.tidy(text.substring(prefix.length()))
        : text;
  }

  private @Nullable String byValue(ComparisonRule comparison, String tidy) {
    boolean written = part.how().isNumber() && !part.type().isNumber();
    String value = written ? Numbers.canonical(tidy, part.notation()) : tidy;
    if (value == null || (written && comparison == ComparisonRule.EXACT_NUMBERS)) {
      return value;
    }
    String normalized = comparison.normalize(part.type(), value);
    return normalized != null && part.how().isDate() ? dayThatStartsAt(normalized) : normalized;
  }

  /**
   * The date that starts at this UTC time in the column's own zone, or null if the time is not a
   * midnight there.
   */
  private @Nullable String dayThatStartsAt(String utc) {
    String name = part.type().zone();
    if (name == null) {
      return utc.contains(":") ? null : utc;
    }
    ZoneId zone = ZoneId.of(name);
    Instant moment = requireNonNull(ValueCodec.moment(utc)).toInstant(ZoneOffset.UTC);
    LocalDate day = LocalDate.ofInstant(moment, zone);
    return day.atStartOfDay(zone).toInstant().equals(moment) ? day.toString() : null;
  }

  private static boolean isTidy(byte[] bytes, int start, int end) {
    if (Utf8.isAscii(bytes, start, end)) {
      return bytes[start] > ' ' && bytes[end - 1] > ' ';
    }
    return (bytes[start] & 0xFF) > ' '
        && (bytes[end - 1] & 0xFF) > ' '
        && hasOnlyStableLetters(bytes, start, end);
  }

  /**
   * True only for letters that tidying cannot change. U+00C0 to U+02FF and U+4000 to U+9FFF have no
   * space, and Unicode composition leaves them alone.
   */
  private static boolean hasOnlyStableLetters(byte[] bytes, int start, int end) {
    for (int at = start; at < end; at++) {
      int b = bytes[at] & 0xFF;
      if (b >= 0xC0 && !(b >= 0xC3 && b <= 0xCB) && !(b >= 0xE4 && b <= 0xE9)) {
        return bytes[start] == Fields.EMPTY;
      }
    }
    return true;
  }

  private boolean hasNothingToIgnore(byte[] bytes, int start, int end) {
    for (Ignore ignored : chain) {
      for (int at = start; at < end; at++) {
        byte b = bytes[at];
        boolean changes =
            switch (ignored) {
              case ACCENTS -> false;
              case CASE -> b >= 'A' && b <= 'Z';
              case PUNCTUATION -> !LiteralShapes.isDigit(b) && !LiteralShapes.isLetter(b);
              case LEADING_ZEROS ->
                  b == '0' && (at == start || !LiteralShapes.isDigit(bytes[at - 1]));
            };
        if (b < 0 || changes) {
          return bytes[start] == Fields.EMPTY;
        }
      }
    }
    return bytes[start] > ' ' && bytes[end - 1] > ' ';
  }
}
