package tagjoin.data.key;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Utf8;
import tagjoin.data.text.DatePattern;
import tagjoin.data.text.Dates;
import tagjoin.data.text.Ignore;
import tagjoin.data.text.Numbers;
import tagjoin.data.text.Texts;
import tagjoin.data.type.ComparisonRule;
import tagjoin.data.type.ValueCodec;

/** Brings one key column's values to the form in which equal keys are equal bytes. */
public final class KeyNormalizer {
  /** An integer of this many digits is a float too. */
  private static final int DIGITS_IN_A_FLOAT = 7;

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

    // Folding tidies, and a space at the end of a prefix counts.
    this.prefix =
        part.prefix() == null ? null : StringUtils.chop(folded(Texts.tidy(part.prefix() + "x")));
  }

  /** Whether a value is already in that form. This is the common case, and makes no string. */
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

  /** The form of {@code value}: empty if it is only padding, null if it is no number or date. */
  public @Nullable String canonical(String value) {
    String tidy = withoutPrefix(folded(Texts.tidy(value)));
    ComparisonRule byValue = part.byValue();
    if (tidy.isEmpty()) {
      return tidy;
    }
    if (byValue != null) {
      return byValue(byValue, tidy);
    }
    return switch (part.how().as()) {
      case EXACT -> StringUtils.removeStart(value, prefix);
      case TEXT -> thinned(tidy);
      case NUMBER -> Numbers.canonical(tidy, part.notation());
      case DATE -> {
        LocalDate date = pattern == null ? Dates.read(tidy) : pattern.read(tidy);
        yield date == null ? null : date.toString();
      }
    };
  }

  /** Accents and case go before the prefix does, so that it is found however it is spelt. */
  private String folded(String tidy) {
    String text = tidy;
    for (Ignore ignored : chain) {
      text = ignored.compareTo(Ignore.CASE) <= 0 ? ignored.in(text) : text;
    }
    return text;
  }

  private String withoutPrefix(String text) {
    return prefix != null && text.startsWith(prefix)
        ? Texts.tidy(text.substring(prefix.length()))
        : text;
  }

  private String thinned(String folded) {
    String text = folded;
    for (Ignore ignored : chain) {
      text = ignored.compareTo(Ignore.CASE) > 0 ? ignored.in(text) : text;
    }
    return text;
  }

  private @Nullable String byValue(ComparisonRule comparison, String tidy) {
    boolean written = part.how().isNumber() && !part.type().isNumber();
    String value = written ? Numbers.canonical(tidy, part.notation()) : tidy;
    if (value == null || (written && comparison == ComparisonRule.EXACT_NUMBERS)) {
      return value;
    }
    String form = comparison.form(part.type(), value);
    return form != null && part.how().isDate() ? dayThatStartsAt(form) : form;
  }

  /** The day is the one that the column's own clock shows. Null if that is not at midnight. */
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

  /** U+00C0 to U+02FF and U+4000 to U+9FFF hold no space, and composing leaves them alone. */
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
