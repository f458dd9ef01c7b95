package tagjoin.formats.parquet.page;

import java.io.IOException;
import java.util.Arrays;
import tagjoin.data.bytes.Swar;

/**
 * Decodes Parquet's RLE/bit-packing hybrid, the encoding of dictionary ids and definition levels.
 * Each run starts with its length, whose lowest bit says whether the run is bit-packed or repeats
 * one value.
 */
public final class HybridReader {
  /** The definition level of a value that is not null, outside any struct. */
  public static final int PRESENT = 1;

  private final byte[] in;
  private final int end;
  private final int width;
  private final long mask;

  private int nextRun;
  private long leftInRun;
  private boolean packed;
  private int repeated;
  private long bit;

  /**
   * Reads numbers of {@code width} bits from a range. The array must have the spare bytes of a
   * {@link Bytes}.
   */
  public HybridReader(byte[] in, int start, int end, int width) throws IOException {
    if (width < 0 || width > Integer.SIZE) {
      throw new IOException("a page has numbers of " + width + " bits");
    }
    this.in = in;
    this.nextRun = start;
    this.end = end;
    this.width = width;
    this.mask = (1L << width) - 1;
  }

  /** Throws if a number is not below {@code limit}. */
  public void read(int[] out, int count, long limit) throws IOException {
    long negativeIfOver = 0;
    for (int done = 0; done < count; ) {
      startRun();
      int next = done + (int) Math.min(leftInRun, count - done);
      if (packed) {
        negativeIfOver |= unpack(out, done, next, limit - 1);
      } else {
        Arrays.fill(out, done, next, repeated);
        negativeIfOver |= limit - 1 - Integer.toUnsignedLong(repeated);
      }
      leftInRun -= next - done;
      done = next;
    }
    if (negativeIfOver < 0) {
      throw new IOException("a value is not in its dictionary");
    }
  }

  /**
   * Skips the next {@code count} numbers if one run repeats {@code value} for them all, and returns
   * whether it did.
   */
  public boolean skipRepeats(int value, int count) throws IOException {
    startRun();
    boolean all = !packed && repeated == value && leftInRun >= count;
    leftInRun -= all ? count : 0;
    return all;
  }

  /** Returns a negative number if any is over {@code most}. */
  private long unpack(int[] out, int from, int to, long most) throws IOException {
    long at = bit;
    // Some writers leave out the padding of the last run, so only what is read must be there.
    bit += (long) (to - from) * width;
    if (bit > (long) end * Byte.SIZE) {
      throw cutShort();
    }
    long negativeIfOver = 0;
    for (int i = from; i < to; i++, at += width) {
      long number = (Swar.word(in, (int) (at >>> 3)) >>> (at & 7)) & mask;
      out[i] = (int) number;
      negativeIfOver |= most - number;
    }
    return negativeIfOver;
  }

  private void startRun() throws IOException {
    if (leftInRun == 0) {
      long header = readHeader();
      packed = (header & 1) == 1;
      leftInRun = packed ? (header >>> 1) * Byte.SIZE : header >>> 1;
      if (leftInRun == 0) {
        throw new IOException("a page has a run of no values");
      }
      bit = (long) nextRun * Byte.SIZE;
      long bytes = packed ? (header >>> 1) * width : (width + 7) / Byte.SIZE;
      if (!packed && nextRun + bytes > end) {
        throw cutShort();
      }
      repeated = packed ? 0 : (int) (Swar.word(in, nextRun) & Swar.firstBytes((int) bytes));
      nextRun = (int) Math.min(end, nextRun + bytes);
    }
  }

  private long readHeader() throws IOException {
    long header = 0;
    for (int shift = 0; shift < Integer.SIZE && nextRun < end; shift += 7) {
      header |= (in[nextRun] & 0x7FL) << shift;
      if (in[nextRun++] >= 0) {
        return header;
      }
    }
    throw cutShort();
  }

  public static IOException cutShort() {
    return new IOException("a page has fewer values than it says");
  }
}
