package tagjoin.data.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Finds a column's declared currency marks at the ends of a number, as in "$40.00 USD". */
final class CurrencyMarks {
  /** The longest comes first, so that "US$" is not taken for "$". */
  private final byte[][] marks;

  CurrencyMarks(List<String> declared) {
    this.marks =
        declared.stream()
            .map(mark -> mark.getBytes(UTF_8))
            .sorted(Comparator.comparingInt(mark -> -mark.length))
            .toArray(byte[][]::new);
  }

  boolean areDeclared() {
    return marks.length > 0;
  }

  /** Moves past a mark at the start and the spaces after it. Returns whether there was one. */
  boolean skipFirst(Cursor in) {
    for (byte[] mark : marks) {
      if (isAt(in, in.at, mark)) {
        in.at += mark.length;
        in.stripSpaces();
        return true;
      }
    }
    return false;
  }

  /** Leaves out a mark at the end and the spaces before it. Returns whether there was one. */
  boolean skipLast(Cursor in) {
    for (byte[] mark : marks) {
      if (isAt(in, in.end - mark.length, mark)) {
        in.end -= mark.length;
        in.stripSpaces();
        return true;
      }
    }
    return false;
  }

  private static boolean isAt(Cursor in, int start, byte[] mark) {
    return mark.length <= in.end - in.at
        && Arrays.equals(in.bytes, start, start + mark.length, mark, 0, mark.length);
  }
}
