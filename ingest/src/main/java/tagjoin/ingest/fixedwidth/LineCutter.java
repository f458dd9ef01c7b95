package tagjoin.ingest.fixedwidth;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.data.bytes.Utf8;
import tagjoin.data.row.Fields;
import tagjoin.spec.Width;

/**
 * Cuts one line after another at a table's widths, which count characters, and takes the spaces off
 * each value.
 */
final class LineCutter {
  private static final long SPACES = Swar.repeated(' ');

  /** The characters before each column, and then those of a whole line. */
  private final int[] starts;

  /** The same in bytes, for a line that is not ASCII. */
  private final int[] byteStarts;

  private int[] cuts;
  private byte[] line = new Bytes(0).array();
  private int bytes;
  private int characters;

  LineCutter(List<Width> widths) {
    starts = new int[widths.size() + 1];
    for (int i = 0; i < widths.size(); i++) {
      starts[i + 1] = starts[i] + widths.get(i).characters();
    }
    byteStarts = new int[starts.length];
    cuts = starts;
  }

  /**
   * Moves to a line of UTF-8 that starts its array, which must have the spare bytes of a {@link
   * Bytes}.
   */
  void start(byte[] text, int length, boolean isSurelyAscii) {
    line = text;
    bytes = length;
    characters = length;
    cuts = starts;
    if (!isSurelyAscii && !Utf8.isAscii(text, 0, length)) {
      findCharacters();
    }
  }

  private void findCharacters() {
    int column = 0;
    characters = 0;
    for (int at = 0; at < bytes; at++) {
      if ((line[at] & 0xC0) != 0x80) {
        if (column < starts.length && starts[column] == characters) {
          byteStarts[column++] = at;
        }
        characters++;
      }
    }
    Arrays.fill(byteStarts, column, starts.length, bytes);
    cuts = byteStarts;
  }

  int characters() {
    return characters;
  }

  /** The characters of a line that has all columns. */
  int fullWidth() {
    return starts[starts.length - 1];
  }

  /** The column that a short line has only the start of, or -1 if it ends between two. */
  int endsInside() {
    int found = Arrays.binarySearch(starts, characters);
    return found >= 0 ? -1 : -found - 2;
  }

  /**
   * Puts the fields of some columns in {@code row}. A value of only spaces is null, and so is a
   * negative column.
   */
  void cut(int[] columns, Bytes row) {
    row.release();
    byte[] to = row.reserve(columns.length + bytes);
    int at = 0;
    for (int column : columns) {
      if (column >= 0) {
        int end = Math.min(cuts[column + 1], bytes);
        int start = firstFilled(Math.min(cuts[column], bytes), end);
        int length = afterLastFilled(start, end) - start;
        Swar.putWord(to, at, Swar.word(line, start));
        for (int done = Long.BYTES; done < length; done += Long.BYTES) {
          Swar.putWord(to, at + done, Swar.word(line, start + done));
        }
        at += length;
      }
      to[at++] = Fields.END;
    }
    row.setLength(at);
  }

  private int firstFilled(int start, int end) {
    for (int at = start; at < end; at += Long.BYTES) {
      long others = Swar.word(line, at) ^ SPACES;
      if (others != 0) {
        return Math.min(end, at + Swar.first(others));
      }
    }
    return end;
  }

  private int afterLastFilled(int start, int end) {
    int at = end;
    for (; at - start > Long.BYTES; at -= Long.BYTES) {
      long others = Swar.word(line, at - Long.BYTES) ^ SPACES;
      if (others != 0) {
        return at - (Long.numberOfLeadingZeros(others) >>> 3);
      }
    }
    long others = (Swar.word(line, start) ^ SPACES) & Swar.firstBytes(at - start);
    return start + Long.BYTES - (Long.numberOfLeadingZeros(others) >>> 3);
  }

  /** Each column's part of a line, with its spaces, and then any characters beyond the last. */
  List<String> pieces(String text) {
    int[] points = text.codePoints().toArray();
    List<String> pieces = new ArrayList<>();
    for (int i = 0; i < starts.length && starts[i] < points.length; i++) {
      int end = i + 1 < starts.length ? Math.min(starts[i + 1], points.length) : points.length;
      pieces.add(new String(points, starts[i], end - starts[i]));
    }
    return pieces;
  }
}
