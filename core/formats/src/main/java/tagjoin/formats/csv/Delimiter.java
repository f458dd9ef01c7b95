package tagjoin.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Finds a dialect's delimiter, which may be several bytes long, among a record's bytes. */
final class Delimiter {
  private final byte[] bytes;
  private final boolean padded;

  Delimiter(Dialect dialect) {
    bytes = dialect.delimiter().getBytes(UTF_8);
    padded = dialect.padded();
  }

  /** Whether all of it stands at {@code at}, which must be before {@code limit}. */
  boolean isAt(byte[] in, int at, int limit) {
    return in[at] == bytes[0]
        && Arrays.equals(in, at, Math.min(limit, at + bytes.length), bytes, 0, bytes.length);
  }

  /** Where the field after the delimiter at {@code at} starts. */
  int nextField(byte[] in, int at, int limit) {
    int next = at + bytes.length;
    return padded && next < limit && in[next] == ' ' ? next + 1 : next;
  }
}
