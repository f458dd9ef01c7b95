package tagjoin.core.parquet.write;

import java.util.Arrays;
import tagjoin.core.parquet.page.PlainLongs;
import tagjoin.core.row.ByteHash;
import tagjoin.core.row.Bytes;

/** A dictionary of {@code long}s. */
final class LongIds implements Dictionary {

  private final PlainLongs layout;
  private final Bytes plain = new Bytes();
  private long[] values = new long[2];

  /**
   * An id plus one, or zero if free. At most a quarter are taken, so nearly every search ends at
   * once.
   */
  private int[] slots = new int[8];

  private int size;

  LongIds(PlainLongs layout) {
    this.layout = layout;
  }

  @Override
  public Bytes entries() {
    return plain;
  }

  @Override
  public void close() {
    values = new long[0];
    slots = new int[0];
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public long bytes() {
    return plain.length() + (long) values.length * Long.BYTES + (long) slots.length * Integer.BYTES;
  }

  int idOf(long value) {
    int slot = slotOf(value);
    return slots[slot] != 0 ? slots[slot] - 1 : add(value, slot);
  }

  private int slotOf(long value) {
    int slot = ByteHash.bucket(value * SPREAD, slots.length);
    while (slots[slot] != 0 && values[slots[slot] - 1] != value) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private int add(long value, int slot) {
    layout.add(value, plain);
    values[size++] = value;
    slots[slot] = size;
    if (size == values.length) {
      values = Arrays.copyOf(values, 2 * size);
      slots = new int[2 * slots.length];
      for (int id = 0; id < size; id++) {
        slots[slotOf(values[id])] = id + 1;
      }
    }
    return size - 1;
  }
}
