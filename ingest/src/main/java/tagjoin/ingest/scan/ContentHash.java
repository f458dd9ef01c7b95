package tagjoin.ingest.scan;

import java.util.HexFormat;
import tagjoin.data.bytes.ByteHash;

/**
 * An order-sensitive polynomial hash of records: each record's hash is a digit of one long number,
 * modulo 2^64. The hashes of a file's splits combine to the same value however the file was cut.
 */
public final class ContentHash {
  private static final long BASE = 0x9E37_79B9_7F4A_7C15L;

  private long value;

  /** The base to the power of the records. */
  private long weight = 1;

  public void add(long hash) {
    value = value * BASE + hash;
    weight *= BASE;
  }

  public void add(ContentHash later) {
    value = value * later.weight + later.value;
    weight *= later.weight;
  }

  public String digest() {
    return HexFormat.of().toHexDigits(ByteHash.of(value, weight));
  }
}
