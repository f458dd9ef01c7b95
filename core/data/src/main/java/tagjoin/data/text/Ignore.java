package tagjoin.data.text;

import java.text.Normalizer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import tagjoin.common.message.EnumNames;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Digits;
import tagjoin.data.bytes.Utf8;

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

  /** Removes this difference from the text, which must be {@link Texts#tidy(String) tidy}. */
  public String in(String text) {
    Bytes bytes = Bytes.of(text);
    in(bytes);
    return bytes.toText();
  }

  /** The same for UTF-8, in place. Text that is all ASCII needs no string. */
  public void in(Bytes text) {
    boolean isAscii = Utf8.isAscii(text.array(), 0, text.length());
    switch (this) {
      case ACCENTS -> {
        if (!isAscii) {
          text.replace(withoutAccents(text.toText()));
        }
      }
      case CASE -> {
        if (isAscii) {
          toLowerCase(text);
        } else {
          text.replace(Texts.caseless(text.toText()));
        }
      }
      case PUNCTUATION -> {
        if (isAscii) {
          keepLettersAndDigits(text);
        } else {
          text.replace(lettersAndDigits(text.toText()));
        }
      }
      case LEADING_ZEROS -> dropLeadingZeros(text);
    }
  }

  private static void toLowerCase(Bytes ascii) {
    byte[] bytes = ascii.array();
    for (int at = 0; at < ascii.length(); at++) {
      bytes[at] = (byte) (bytes[at] >= 'A' && bytes[at] <= 'Z' ? bytes[at] - 'A' + 'a' : bytes[at]);
    }
  }

  private static void keepLettersAndDigits(Bytes ascii) {
    byte[] bytes = ascii.array();
    int kept = 0;
    for (int at = 0; at < ascii.length(); at++) {
      if (Digits.isDigit(bytes[at]) || Utf8.isAsciiLetter(bytes[at])) {
        bytes[kept++] = bytes[at];
      }
    }
    ascii.setLength(kept);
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

  /** Drops each zero that starts a run of digits, unless it is the run's last digit. */
  private static void dropLeadingZeros(Bytes text) {
    byte[] bytes = text.array();
    int kept = 0;
    for (int at = 0; at < text.length(); at++) {
      if (bytes[at] != '0'
          || (kept > 0 && Digits.isDigit(bytes[kept - 1]))
          || at + 1 == text.length()
          || !Digits.isDigit(bytes[at + 1])) {
        bytes[kept++] = bytes[at];
      }
    }
    text.setLength(kept);
  }

  @Override
  public String toString() {
    return "ignore-" + EnumNames.of(this);
  }
}
