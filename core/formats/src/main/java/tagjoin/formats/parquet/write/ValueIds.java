package tagjoin.formats.parquet.write;

import tagjoin.data.bytes.ByteHash;
import tagjoin.formats.parquet.page.FixedWidth;

/**
 * A dictionary of values of a fixed width. A value of up to eight bytes has one number, its low
 * half. A wider one also has its high half, after that.
 */
final class ValueIds extends Dictionary {
  private final FixedWidth layout;
  private final boolean isWide;

  ValueIds(FixedWidth layout) {
    super(layout.bytes() > Long.BYTES ? 2 : 1);
    this.layout = layout;
    this.isWide = layout.bytes() > Long.BYTES;
  }

  int idOf(long high, long low) {
    int slot = slotOf(isWide ? high : 0, low);
    for (; slots[slot] != 0; slot = after(slot)) {
      int id = slots[slot] - 1;
      if (isWide ? numbers[2 * id] == low && numbers[2 * id + 1] == high : numbers[id] == low) {
        return id;
      }
    }
    return add(slot, high, low);
  }

  private int add(int slot, long high, long low) {
    layout.add(high, low, plain);
    numbers[isWide ? 2 * size : size] = low;
    if (isWide) {
      numbers[2 * size + 1] = high;
    }
    return take(slot);
  }

  @Override
  int firstSlotOf(int id) {
    return isWide ? slotOf(numbers[2 * id + 1], numbers[2 * id]) : slotOf(0, numbers[id]);
  }

  /** The shift brings down the high bits, in which alone round doubles differ. */
  private int slotOf(long high, long low) {
    return ByteHash.bucket((high * SPREAD + (low ^ low >>> Integer.SIZE)) * SPREAD, slots.length);
  }
}
