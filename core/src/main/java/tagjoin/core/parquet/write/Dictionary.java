package tagjoin.core.parquet.write;

import tagjoin.core.row.Bytes;

/** Numbers the distinct values that it is shown, from 0. */
interface Dictionary {
  /** An odd multiplier that spreads a number over a hash table. */
  long SPREAD = 0x9E37_79B9_7F4A_7C15L;

  /** The values by id, as PLAIN. */
  Bytes entries();

  int size();

  /** What the entries and finding their ids take in memory. */
  long bytes();

  /** Frees all but the entries, since no more ids will be asked for. */
  void close();
}
