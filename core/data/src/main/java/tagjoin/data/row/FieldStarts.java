package tagjoin.data.row;

import tagjoin.data.bytes.Swar;

/**
 * Finds the start of every field in consecutive rows. It turns 64 bytes at a time into a bitmap of
 * field ends and then walks the set bits, so no branch depends on the length of a field.
 */
public final class FieldStarts {
  /** Multiplying by it moves the lowest bit of each byte into the highest byte. */
  private static final long GATHER = 0x0102_0408_1020_4080L;

  private int[] starts = new int[0];

  /**
   * Where each of the {@code fields} in a range starts, and then {@code end}. Valid until the next
   * call.
   */
  public int[] find(byte[] bytes, int start, int end, int fields) {
    if (starts.length <= fields) {
      starts = new int[fields + fields / 2 + 1];
    }
    int[] found = starts;
    found[0] = start;
    for (int at = start, count = 1; at < end; at += Long.SIZE) {
      for (long ends = endsIn(bytes, at, Math.min(Long.SIZE, end - at));
          ends != 0;
          ends &= ends - 1) {
        found[count++] = at + Long.numberOfTrailingZeros(ends) + 1;
      }
    }
    return found;
  }

  private static long endsIn(byte[] bytes, int start, int length) {
    long ends = 0;
    for (int at = 0; at < length; at += Long.BYTES) {
      ends |= (((Fields.endsIn(Swar.word(bytes, start + at)) >>> 7) * GATHER) >>> 56) << at;
    }
    return ends & (-1L >>> (Long.SIZE - length));
  }
}
