package tagjoin.data.text;

import java.text.Normalizer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import tagjoin.common.message.EnumNames;

/**
 * A difference that the comparison of text keys can ignore. Several of them apply in the order of
 * these constants.
 */
public enum Ignore {
  ACCENTS,
  CASE,
  PUNCTUATION,
  LEADING_ZEROS;

  private static final Pattern ACCENT = Pattern.compile("[\\u0300-\\u036F]");

  /**
   * Full-width and half-width characters. Other compatibility forms are kept, or 10² would be 102.
   */
  private static final Pattern OTHER_WIDTH = Pattern.compile("[\\uFF00-\\uFFEF]");

  /** Letters whose stroke or ligature Unicode does not decompose. */
  private static final String[] WHOLE = "ø Ø ł Ł đ Đ ı æ Æ œ Œ ħ Ħ".split(" ", -1);

  private static final String[] PLAIN = "o O l L d D i ae AE oe OE h H".split(" ", -1);

  /** Removes this difference from the text, which must be {@link Texts#tidy}. */
  public String in(String text) {
    return switch (this) {
      case ACCENTS -> Texts.isAscii(text) ? text : withoutAccents(text);
      case CASE -> Texts.caseless(text);
      case PUNCTUATION -> lettersAndDigits(text);
      case LEADING_ZEROS -> withoutLeadingZeros(text);
    };
  }

  private static String withoutAccents(String text) {
    String bare = ACCENT.matcher(Texts.normalized(text, Normalizer.Form.NFD)).replaceAll("");
    return Texts.tidy(StringUtils.replaceEach(bare, WHOLE, PLAIN));
  }

  private static String lettersAndDigits(String text) {
    StringBuilder kept = new StringBuilder(text.length());
    boolean keeps = false;
    for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
      int c = text.codePointAt(at);
      keeps =
          switch (Character.getType(c)) {
            case Character.NON_SPACING_MARK, Character.COMBINING_SPACING_MARK ->
                keeps && !isVariationSelector(c);
            case Character.LETTER_NUMBER, Character.OTHER_NUMBER -> true;
            default -> Character.isLetterOrDigit(c);
          };
      if (keeps) {
        kept.appendCodePoint(c);
      }
    }
    String letters = kept.toString();
    return Texts.isAscii(letters)
        ? letters
        : Texts.normalized(
            OTHER_WIDTH
                .matcher(letters)
                .replaceAll(form -> Normalizer.normalize(form.group(), Normalizer.Form.NFKC)),
            Normalizer.Form.NFC);
  }

  private static boolean isVariationSelector(int c) {
    return (c >= 0xFE00 && c <= 0xFE0F) || (c >= 0xE0100 && c <= 0xE01EF);
  }

  private static String withoutLeadingZeros(String text) {
    if (text.indexOf('0') < 0) {
      return text;
    }
    StringBuilder kept = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) != '0'
          || isDigitAt(kept, kept.length() - 1)
          || !isDigitAt(text, at + 1)) {
        kept.append(text.charAt(at));
      }
    }
    return kept.toString();
  }

  private static boolean isDigitAt(CharSequence text, int at) {
    return at >= 0 && at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
  }

  @Override
  public String toString() {
    return "ignore-" + EnumNames.of(this);
  }
}
