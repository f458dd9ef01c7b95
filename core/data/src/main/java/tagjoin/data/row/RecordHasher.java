package tagjoin.data.row;

import java.util.List;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.bytes.Swar;
import tagjoin.data.text.Texts;

/**
 * Hashes a record so that it keeps its hash after a trip through a spreadsheet or another format.
 * Ingest and validation use it to recognize records that were delivered twice. The order of the
 * columns does not count, nor does an empty value, nor how a number or a boolean is spelt: 012.50,
 * 1.25E1 and 12,5 are one value, and so are TRUE and true.
 */
public final class RecordHasher {

  private static final long LOWER_CASE = Swar.repeated(0x20);
  private static final long TRUE =
      Swar.word(Row.of(List.of("true")).bytes(), 0) & Swar.firstBytes(4);
  private static final long FALSE =
      Swar.word(Row.of(List.of("false")).bytes(), 0) & Swar.firstBytes(5);

  private final long[] names;
  private final NumberHash number = new NumberHash();

  /** A value counts together with its column's name, so that a debit is not taken for a credit. */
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
    // Callers add up the hashes of records. Without this last mix, their total would stay the same
    // if two records swapped a value.
    return ByteHash.of(sum, 0);
  }

  private long hashOfValue(byte[] bytes, int start, int end) {
    if (number.read(bytes, start, end)) {
      return number.hash();
    }
    long word = (Swar.word(bytes, start) | LOWER_CASE) & Swar.firstBytes(end - start);
    return word == TRUE || word == FALSE ? word : ByteHash.of(bytes, start, end);
  }
}
