package tagjoin.formats.parquet.read;

import java.time.LocalDateTime;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.text.Moment;
import tagjoin.data.value.MomentCodec;
import tagjoin.data.value.ValueCodec;
import tagjoin.data.value.ValueVector;
import tagjoin.formats.parquet.page.ColumnCells;

/** Turns the typed values that a page stores into cells, for the decoders of every encoding. */
final class ValueCells {
  private final ValueCodec codec;
  private final boolean binary;
  private final long infinity;
  private final @Nullable UnaryOperator<LocalDateTime> asMeant;
  private final Moment meant = new Moment();
  private final ValueVector values = new ValueVector();
  private final Bytes bytes;

  /** The cells point into {@code bytes}. */
  ValueCells(StoredColumn column, Bytes bytes) {
    this.codec = column.codec();
    this.binary = column.binary();
    this.infinity = column.infinity();
    this.asMeant = column.times().asMeant(column.type());
    this.bytes = bytes;
  }

  /** Where a decoder puts a batch of values before it calls {@link #write}. */
  ValueVector values() {
    return values;
  }

  /** Sets the first {@code count} cells, which are valid until the next call. */
  void write(ColumnCells into, int count) {
    if (asMeant != null && codec instanceof MomentCodec moments) {
      rebase(moments, asMeant, count);
    }
    bytes.clear();
    codec.writeAll(values, count, !binary, bytes, into.all());
    into.pointInto(bytes.array());
    for (int i = 0; infinity != 0 && i < count; i++) {
      if (isInfinite(i)) {
        into.setInfinite(i, values.lows()[i] > 0);
      }
    }
  }

  private boolean isInfinite(int index) {
    return infinity != 0 && Math.abs(values.lows()[index]) == infinity;
  }

  private void rebase(MomentCodec moments, UnaryOperator<LocalDateTime> change, int count) {
    for (int i = 0; i < count; i++) {
      moments.value().set(values.highs()[i], values.lows()[i]);
      if (!isInfinite(i) && moments.set(meant.set(change.apply(moments.moment().toDateTime())))) {
        values.highs()[i] = moments.value().high();
        values.lows()[i] = moments.value().low();
      }
    }
  }
}
