package tagjoin.formats.parquet.read;

import java.time.LocalDateTime;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tagjoin.data.column.ColumnValues;
import tagjoin.data.text.Moment;
import tagjoin.data.value.MomentCodec;
import tagjoin.data.value.ValueCodec;
import tagjoin.data.value.ValueVector;

/**
 * Turns the dates and timestamps that a page stores into those that its writer meant, and marks the
 * infinite ones. It leaves values of other types as they are.
 */
final class StoredTimes {
  private final ValueCodec codec;
  private final long infinity;
  private final @Nullable UnaryOperator<LocalDateTime> asMeant;
  private final Moment meant = new Moment();

  StoredTimes(StoredColumn column) {
    this.codec = column.codec();
    this.infinity = column.infinity();
    this.asMeant = column.times().asMeant(column.type());
  }

  void correct(ColumnValues values) {
    ValueVector numbers = values.numbers();
    if (asMeant != null && codec instanceof MomentCodec moments) {
      rebase(moments, asMeant, numbers, values.size());
    }
    for (int i = 0; infinity != 0 && i < values.size(); i++) {
      if (isInfinite(numbers.lows()[i])) {
        values.cells().setInfinite(i, numbers.lows()[i] > 0);
      }
    }
  }

  private boolean isInfinite(long stored) {
    return infinity != 0 && Math.abs(stored) == infinity;
  }

  private void rebase(
      MomentCodec moments, UnaryOperator<LocalDateTime> change, ValueVector numbers, int count) {
    for (int i = 0; i < count; i++) {
      moments.value().set(numbers.highs()[i], numbers.lows()[i]);
      if (!isInfinite(numbers.lows()[i])
          && moments.set(meant.set(change.apply(moments.moment().toDateTime())))) {
        numbers.set(i, moments.value());
      }
    }
  }
}
