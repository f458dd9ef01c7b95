package tagjoin.validate.reason;

import java.text.Normalizer;
import java.util.Map;
import java.util.regex.Pattern;
import tagjoin.core.text.Texts;

/**
 * A text's letters, digits and pictures, without case, accents, punctuation or anything invisible.
 */
final class Letters {
  private static final Pattern IGNORED =
      Pattern.compile(
          "[\\p{Punct}\\p{P}\\p{Z}\\p{Cc}\\p{Cf}\\p{Sk}\\u0300-\\u036F\\uFE00-\\uFE0F\\u2212]");

  /** Letters whose stroke or ligature Unicode does not decompose. */
  private static final Map<String, String> PLAIN =
      Map.of("ø", "o", "ł", "l", "đ", "d", "ı", "i", "æ", "ae", "œ", "oe");

  private Letters() {}

  static String of(String text) {
    String decomposed =
        Texts.normalized(
            Texts.caseless(Texts.normalized(text, Normalizer.Form.NFKD)), Normalizer.Form.NFD);
    String letters = IGNORED.matcher(decomposed).replaceAll("");
    for (Map.Entry<String, String> plain : PLAIN.entrySet()) {
      letters = letters.replace(plain.getKey(), plain.getValue());
    }
    return letters;
  }
}
