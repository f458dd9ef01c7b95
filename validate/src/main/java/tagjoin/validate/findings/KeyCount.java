package tagjoin.validate.findings;

import java.util.ArrayList;
import java.util.List;
import tagjoin.common.message.Phrases;
import tagjoin.data.row.Row;

/**
 * A key that is shown as an example.
 *
 * @param rows how many rows the side has with it
 * @param partners how many the other side has
 * @param first the origin of its first row; {@code second} of its second, if it has several
 */
public record KeyCount(List<String> key, long rows, long partners, long first, long second) {
  private static final int LONGEST_VALUE = 200;

  public KeyCount {
    key = shortened(key);
  }

  /** Returns a key's values, cut to the length that a message can show. */
  public static List<String> valuesOf(Row key) {
    return key.values(Integer.BYTES * (LONGEST_VALUE + 1));
  }

  public static List<String> shortened(List<String> key) {
    List<String> shortened = new ArrayList<>(key);
    shortened.replaceAll(value -> Phrases.shortened(value, LONGEST_VALUE));
    return shortened;
  }
}
