package tagjoin.formats.parquet.write;

import tagjoin.data.bytes.ByteHash;
import tagjoin.data.bytes.Int128;
import tagjoin.formats.parquet.page.FixedWidth;

/** A dictionary of values of a fixed width. Each has two numbers, its high and its low half. */
final class ValueIds extends Dictionary {
  private final FixedWidth layout;

  ValueIds(FixedWidth layout) {
    super(2);
    this.layout = layout;
  }

  int idOf(Int128 value) {
    int slot = slotOf(value.high(), value.low());
    for (; slots[slot] != 0; slot = after(slot)) {
      int id = slots[slot] - 1;
      if (numbers[2 * id + 1] == value.low() && numbers[2 * id] == value.high()) {
        return id;
      }
    }
    layout.add(value, plain);
    numbers[2 * size] = value.high();
    numbers[2 * size + 1] = value.low();
    return take(slot);
  }

  @Override
  int firstSlotOf(int id) {
    return slotOf(numbers[2 * id], numbers[2 * id + 1]);
  }

  /** The shift brings down the high bits, in which alone round doubles differ. */
  private int slotOf(long high, long low) {
    return ByteHash.bucket((high * SPREAD + (low ^ low >>> Integer.SIZE)) * SPREAD, slots.length);
  }
}
