package tagjoin.formats.parquet.write;

import org.apache.parquet.column.statistics.Statistics;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.value.ValueVector;

/** Encodes booleans as one bit each, from the lowest bit of each byte up. */
final class BooleanEncoder extends NumberEncoder {
  private int inPage;

  BooleanEncoder(TypedCells typed) {
    super(typed);
  }

  @Override
  void encode(ValueVector numbers, int count, Bytes page) {
    for (int i = 0; i < count; i++, inPage++) {
      if (inPage % Byte.SIZE == 0) {
        page.add(0);
      }
      page.array()[page.length() - 1] |= (byte) (numbers.lows()[i] << (inPage % Byte.SIZE));
    }
  }

  @Override
  public Statistics<?> endPage(Statistics<?> statistics) {
    statistics.updateStats(least.low() == 1);
    statistics.updateStats(greatest.low() == 1);
    inPage = 0;
    clearBounds();
    return statistics;
  }
}
