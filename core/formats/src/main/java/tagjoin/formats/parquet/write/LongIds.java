package tagjoin.formats.parquet.write;

import tagjoin.data.bytes.ByteHash;
import tagjoin.formats.parquet.page.PlainLongs;

/** A dictionary of {@code long}s. */
final class LongIds extends Dictionary {
  private final PlainLongs layout;

  LongIds(PlainLongs layout) {
    super(1);
    this.layout = layout;
  }

  int idOf(long value) {
    int slot = slotOf(value);
    for (; slots[slot] != 0; slot = after(slot)) {
      if (numbers[slots[slot] - 1] == value) {
        return slots[slot] - 1;
      }
    }
    layout.add(value, plain);
    numbers[size] = value;
    return take(slot);
  }

  @Override
  int firstSlotOf(int id) {
    return slotOf(numbers[id]);
  }

  private int slotOf(long value) {
    return ByteHash.bucket(value * SPREAD, slots.length);
  }
}
