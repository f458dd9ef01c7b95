package tagjoin.data.row;

import java.util.List;
import tagjoin.data.text.Texts;

/**
 * Hashes a record so that it has the same hash after a spreadsheet or another format has held it.
 * The order of the columns does not count, nor does an empty value, nor how a number or a boolean
 * is spelt: 012.50, 12.5 and 12,5 are one value, and so are TRUE and true.
 */
public final class RecordHasher {
  private static final long BASE = 0x9E37_79B9_7F4A_7C15L;
  private static final long LOWER_CASE = Swar.repeated(0x20);
  private static final long TRUE =
      Swar.word(Row.of(List.of("true")).bytes(), 0) & Swar.firstBytes(4);
  private static final long FALSE =
      Swar.word(Row.of(List.of("false")).bytes(), 0) & Swar.firstBytes(5);

  private final long[] names;

  /**
   * A value counts together with its column's name, so that a debit is not taken for a credit. With
   * no names, the values count alone.
   */
  public RecordHasher(List<String> columns) {
    names = columns.stream().mapToLong(name -> Texts.caseless(name).hashCode()).toArray();
  }

  public long hash(Row record) {
    byte[] bytes = record.bytes();
    long sum = 0;
    for (int at = record.start(), column = 0; at < record.end(); column++) {
      int end = Fields.endOf(bytes, at);
      if (end > at && bytes[at] != Fields.EMPTY) {
        sum += ByteHash.of(hashOfValue(bytes, at, end), column < names.length ? names[column] : 0);
      }
      at = end + 1;
    }
    // A sum of such sums would not show which values share a record.
    return ByteHash.of(sum, 0);
  }

  private static long hashOfValue(byte[] bytes, int start, int end) {
    boolean negative = bytes[start] == '-';
    int at = negative ? start + 1 : start;
    long digits = 0;
    for (; isDigit(bytes[at]); at++) {
      digits = digits * BASE + bytes[at] - '0';
    }
    long number = digits;
    if (bytes[at] == '.' || bytes[at] == ',') {
      digits = digits * BASE + '.';
      for (at++; isDigit(bytes[at]); at++) {
        digits = digits * BASE + bytes[at] - '0';
        number = bytes[at] == '0' ? number : digits;
      }
    }
    if (at == end) {
      return negative ? ~number : number;
    }
    long word = (Swar.word(bytes, start) | LOWER_CASE) & Swar.firstBytes(end - start);
    return word == TRUE || word == FALSE ? word : ByteHash.of(bytes, start, end);
  }

  private static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }
}
