package tagjoin.data.bytes;

/** Packs the start and the length of a range of an array into one {@code long}. */
public final class Range {
  private Range() {}

  public static long of(int start, int length) {
    return (long) start << Integer.SIZE | length;
  }

  public static int start(long range) {
    return (int) (range >>> Integer.SIZE);
  }

  public static int length(long range) {
    return (int) range;
  }
}
