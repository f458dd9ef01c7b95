package tagjoin.formats.parquet.read;

import java.time.LocalDateTime;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Int128;
import tagjoin.data.text.Moment;
import tagjoin.data.value.MomentCodec;
import tagjoin.data.value.ValueCodec;
import tagjoin.formats.parquet.page.ColumnCells;

/** Turns the typed values that a page stores into cells, for the decoders of every encoding. */
final class ValueCells {
  private final ValueCodec codec;
  private final boolean binary;
  private final long infinity;
  private final @Nullable UnaryOperator<LocalDateTime> asMeant;
  private final Moment meant = new Moment();
  private final Bytes bytes;

  /** The cells point into {@code bytes}. */
  ValueCells(StoredColumn column, Bytes bytes) {
    this.codec = column.codec();
    this.binary = column.binary();
    this.infinity = column.infinity();
    this.asMeant = column.times().asMeant(column.type());
    this.bytes = bytes;
  }

  /** Where a decoder puts a value before it calls {@link #add}. */
  Int128 value() {
    return codec.value();
  }

  void start() {
    bytes.clear();
  }

  void add(ColumnCells into, int cell) {
    if (infinity != 0 && Math.abs(value().low()) == infinity) {
      into.setInfinite(cell, value().low() > 0);
      return;
    }
    if (asMeant != null && codec instanceof MomentCodec moments) {
      moments.set(meant.set(asMeant.apply(moments.moment().toDateTime())));
    }
    int start = bytes.length();
    if (binary) {
      codec.write(bytes);
    } else {
      codec.print(bytes);
    }
    into.all()[cell] = ColumnCells.of(start, bytes.length() - start);
  }

  void finish(ColumnCells into) {
    into.pointInto(bytes.array());
  }
}
