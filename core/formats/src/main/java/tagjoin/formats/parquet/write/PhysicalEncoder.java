package tagjoin.formats.parquet.write;

import java.util.Arrays;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Int128;
import tagjoin.data.value.Floats;
import tagjoin.data.value.ValueVector;
import tagjoin.formats.parquet.page.PhysicalLayout;

/** Encodes a column of numbers, dates, times or UUIDs. */
final class PhysicalEncoder extends NumberEncoder {
  private final PhysicalLayout layout;

  PhysicalEncoder(TypedCells typed, PhysicalLayout layout) {
    super(typed);
    this.layout = layout;
  }

  @Override
  void encode(ValueVector numbers, int count, Bytes page) {
    layout.addAll(numbers, count, page);
  }

  /**
   * A page with a NaN gets no statistics, which leaves its whole chunk without bounds or an index.
   * Bounds must leave NaN out, so a reader that sorts it above every number would skip its row when
   * asked for {@code x > 100}.
   */
  @Override
  public Statistics<?> endPage(Statistics<?> statistics) {
    boolean isFloatingPoint =
        layout.layout() == PhysicalLayout.Layout.FLOAT
            || layout.layout() == PhysicalLayout.Layout.DOUBLE;
    boolean hasNan = isFloatingPoint && Double.isNaN(Floats.fromOrdered(greatest.low()));
    addBound(least, statistics);
    addBound(greatest, statistics);
    clearBounds();
    return hasNan ? Statistics.getBuilderForReading(statistics.type()).build() : statistics;
  }

  private void addBound(Int128 bound, Statistics<?> statistics) {
    switch (layout.layout()) {
      case SIGNED, UNSIGNED -> {
        if (layout.bytes() == Integer.BYTES) {
          statistics.updateStats((int) bound.low());
        } else {
          statistics.updateStats(bound.low());
        }
      }
      case FLOAT -> statistics.updateStats((float) Floats.fromOrdered(bound.low()));
      case DOUBLE -> statistics.updateStats(Floats.fromOrdered(bound.low()));
      case DECIMAL, UUID, INT96 -> {
        Bytes stored = new Bytes();
        layout.add(bound.high(), bound.low(), stored);
        statistics.updateStats(
            Binary.fromConstantByteArray(Arrays.copyOf(stored.array(), stored.length())));
      }
    }
  }
}
