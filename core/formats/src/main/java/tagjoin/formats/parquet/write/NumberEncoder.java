package tagjoin.formats.parquet.write;

import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Int128;
import tagjoin.data.column.ColumnCells;
import tagjoin.data.row.Row;
import tagjoin.data.value.ValueVector;

/** Encodes a type whose values are 128-bit numbers, which may come as such or as cells. */
abstract class NumberEncoder implements ValueEncoder {
  final Int128 least = new Int128();
  final Int128 greatest = new Int128();
  private final TypedCells typed;
  private final ValueVector values = new ValueVector();

  NumberEncoder(TypedCells typed) {
    this.typed = typed;
    clearBounds();
  }

  abstract void encode(ValueVector numbers, int count, Bytes page);

  @Override
  public final Row respell(Row cell) {
    return typed.respell(cell);
  }

  @Override
  public final void addToBounds(ColumnCells cells, int count) {
    typed.readAll(cells, count, values);
    values.widen(least, greatest, count);
  }

  @Override
  public final void addPlain(ColumnCells cells, int count, Bytes page) {
    addToBounds(cells, count);
    encode(values, count, page);
  }

  /** Adds the numbers at the first {@code count} indexes to a page in the encoding PLAIN. */
  final void addPlain(ValueVector numbers, int[] indexes, int count, Bytes page) {
    values.gather(numbers, indexes, count);
    values.widen(least, greatest, count);
    if (count > 0) {
      typed.checkRange(least);
      typed.checkRange(greatest);
    }
    encode(values, count, page);
  }

  final void clearBounds() {
    least.set(Long.MAX_VALUE, -1);
    greatest.set(Long.MIN_VALUE, 0);
  }
}
