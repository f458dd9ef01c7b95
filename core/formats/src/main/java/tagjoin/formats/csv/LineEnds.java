package tagjoin.formats.csv;

/** Counts physical lines. LF, CRLF and CR each end one. */
public final class LineEnds {
  private LineEnds() {}

  public static boolean isLineEnd(byte b) {
    return b == '\n' || b == '\r';
  }

  /** The line ends in a range. A CRLF counts where its CR is. */
  public static int count(byte[] bytes, int start, int end) {
    int count = 0;
    for (int at = start; at < end; at++) {
      if (bytes[at] == '\r' || (bytes[at] == '\n' && (at == start || bytes[at - 1] != '\r'))) {
        count++;
      }
    }
    return count;
  }
}
