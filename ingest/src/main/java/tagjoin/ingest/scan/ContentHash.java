package tagjoin.ingest.scan;

import java.util.HexFormat;
import tagjoin.data.row.ByteHash;

/**
 * A hash of some records, in their order. Those of a file's chunks combine to the same value
 * however it was cut: each record's hash is a digit of one long number, modulo 2^64.
 */
public final class ContentHash {
  private static final long BASE = 0x9E37_79B9_7F4A_7C15L;

  private long value;

  /** The base to the power of the records. */
  private long weight = 1;

  private long bytes;

  public void add(long hash, long length) {
    value = value * BASE + hash;
    weight *= BASE;
    bytes += length;
  }

  public void add(ContentHash later) {
    value = value * later.weight + later.value;
    weight *= later.weight;
    bytes += later.bytes;
  }

  public long bytes() {
    return bytes;
  }

  public String digest() {
    return HexFormat.of().toHexDigits(ByteHash.of(value, weight));
  }
}
