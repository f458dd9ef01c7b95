package tagjoin.validate.diagnose;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.List;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Digits;
import tagjoin.data.bytes.Swar;
import tagjoin.data.bytes.Utf8;
import tagjoin.data.key.KeyPart;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.text.Dates;
import tagjoin.data.text.Decimal;
import tagjoin.data.text.IsoMoments;
import tagjoin.data.text.NumberParser;
import tagjoin.data.text.Texts;

/**
 * A hash that is equal for keys that nearly match, such as "AB-1" and "ab1", so that shuffling by
 * it brings them to one reducer. It hashes each column's loosest form: a date's digits, else a
 * number's, else its letters and digits, all without leading and trailing zeros. A column that is
 * compared by value has no near misses, so it counts as it is.
 */
public final class LooseHash {
  /**
   * A longer key is not searched for near misses, since comparing it would take several copies of
   * it.
   */
  public static final int LONGEST_KEY = 4096;

  private static final int LOWER_CASE = 0x20;

  private final boolean[] byValue;
  private final Bytes form = new Bytes();
  private final Bytes spelt = new Bytes();
  private final PlainLiterals literals = new PlainLiterals();

  /** Takes the key of either side. */
  public LooseHash(List<KeyPart> parts) {
    byValue = new boolean[parts.size()];
    for (int column = 0; column < byValue.length; column++) {
      byValue[column] = !parts.get(column).isText();
    }
  }

  /**
   * Returns the half of the hash that picks a bucket. Keys that share it form a collision group.
   */
  public int groupOf(Row key) {
    return (int) (of(key) >>> Integer.SIZE);
  }

  public long of(Row key) {
    if (key.length() > LONGEST_KEY) {
      return key.hash();
    }
    if (byValue.length == 1 && byValue[0]) {
      return key.hash();
    }
    if (key.length() > 1
        && key.length() <= Long.BYTES + 1
        && Digits.areAll(key.bytes(), key.start(), key.end() - 1)) {
      return ofFewDigits(key.bytes(), key.start(), key.length() - 1);
    }
    long hash = 0;
    for (int at = key.start(), column = 0; at < key.end(); column++) {
      int end = Fields.endOf(key.bytes(), at);
      hash =
          31 * hash
              + (byValue[column]
                  ? ByteHash.of(key.bytes(), at, end)
                  : ofValue(key.bytes(), at, end));
      at = end + 1;
    }
    return hash;
  }

  /** The commonest key: one column that fits in a word, where the zeros are found with no loop. */
  private static long ofFewDigits(byte[] bytes, int start, int length) {
    long digits = (Swar.word(bytes, start) ^ Swar.repeated('0')) & Swar.firstBytes(length);
    int end = start + Long.BYTES - Long.numberOfLeadingZeros(digits) / Byte.SIZE;
    return ByteHash.of(bytes, Math.min(end, start + Swar.first(digits)), end);
  }

  private long ofValue(byte[] bytes, int start, int end) {
    if (end - start <= Decimal.MOST_ZEROS && Digits.areAll(bytes, start, end)) {
      return withoutOuterZeros(bytes, start, end);
    }
    form.clear();
    if (!addLoosest(bytes, start, end)) {
      form.clear();
      form.add(loosest(requireNonNull(Fields.value(bytes, start, end))).getBytes(UTF_8));
    }
    return ofForm(form);
  }

  /** Defines the loosest form. The methods on bytes are fast paths that must agree with it. */
  static String loosest(String value) {
    String tidy = Texts.tidy(value);
    LocalDate date = Dates.read(tidy);
    if (date != null) {
      return IgnoreCombinations.letters(date.toString());
    }
    String number = NumberParser.canonical(tidy);
    String letters = IgnoreCombinations.letters(number == null ? tidy : number);
    // Keys of only punctuation are no near misses of each other.
    return letters.isEmpty() ? Texts.caseless(tidy) : letters;
  }

  /** The fast path for ASCII and Chinese text without padding. Returns false for other text. */
  private boolean addLoosest(byte[] bytes, int start, int end) {
    if ((bytes[start] & 0xFF) <= ' ' || (bytes[end - 1] & 0xFF) <= ' ') {
      return false;
    }
    spelt.clear();
    boolean respelt =
        !IsoMoments.isADate(bytes, start, end) && literals.spell(bytes, start, end, spelt);
    return respelt
        ? addLettersAndDigits(spelt.array(), 0, spelt.length())
        : addLettersAndDigits(bytes, start, end);
  }

  private boolean addLettersAndDigits(byte[] bytes, int start, int end) {
    byte[] kept = form.reserve(end - start);
    int count = 0;
    for (int at = start; at < end; at++) {
      int b = bytes[at] & 0xFF;
      if (Digits.isDigit(bytes[at]) || Utf8.isAsciiLetter(bytes[at])) {
        // A digit has this bit already.
        kept[count++] = (byte) (b | LOWER_CASE);
      } else if (b >= 0xE4 && b <= 0xE9) {
        System.arraycopy(bytes, at, kept, count, 3);
        count += 3;
        at += 2;
      } else if (b >= 0x80) {
        return false;
      }
    }
    form.setLength(count);
    return count > 0;
  }

  /** Hashes a loosest form, and overwrites it. */
  static long ofForm(Bytes form) {
    byte[] bytes = form.array();
    int kept = 0;
    for (int at = 0; at < form.length(); at++) {
      if (bytes[at] != '0' || (kept > 0 && Digits.isDigit(bytes[kept - 1]))) {
        bytes[kept++] = bytes[at];
      }
    }
    return withoutOuterZeros(bytes, 0, kept);
  }

  private static long withoutOuterZeros(byte[] bytes, int from, int to) {
    int start = from;
    int end = to;
    while (start < end && bytes[start] == '0') {
      start++;
    }
    while (end > start && bytes[end - 1] == '0') {
      end--;
    }
    return ByteHash.of(bytes, start, end);
  }
}
