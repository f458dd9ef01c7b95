package tagjoin.formats.parquet.write;

import static java.util.Objects.requireNonNull;

import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Int128;
import tagjoin.data.bytes.Range;
import tagjoin.data.column.ColumnCells;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.type.Column;
import tagjoin.data.value.ValueCodec;
import tagjoin.data.value.ValueVector;

/** Reads the values of a typed column that is being written. */
final class TypedCells {
  private final Column column;
  private final ValueCodec codec;
  private final Bytes spelt = new Bytes();
  private final Row view = new Row();

  TypedCells(Column column) {
    this.column = column;
    this.codec = ValueCodec.of(column.type());
  }

  /** Returns a codec that holds a cell's value, or throws if the column's type cannot hold it. */
  ValueCodec read(ColumnCells cells, int index) {
    int start = Range.start(cells.all()[index]);
    return read(cells.bytes(), start, start + Range.length(cells.all()[index]));
  }

  private ValueCodec read(byte[] bytes, int start, int end) {
    // Ingest lets in only values that fit, but some types reach millions of years past others.
    if (!codec.read(bytes, start, end)) {
      throw cannotHold(requireNonNull(Fields.value(bytes, start, end)));
    }
    return codec;
  }

  /** Reads the first {@code count} cells, or throws as {@link #read} does. */
  void readAll(ColumnCells cells, int count, ValueVector into) {
    into.reserve(count);
    for (int i = 0; i < count; i++) {
      into.set(i, read(cells, i).value());
    }
  }

  /** Throws if the column's type cannot hold a number that a file has stored under that type. */
  void checkRange(Int128 value) {
    codec.value().set(value);
    if (!codec.isInRange()) {
      throw cannotHold(codec.toString());
    }
  }

  /** See {@link ValueEncoder#respell}. */
  Row respell(Row cell) {
    if (codec.isAsWritten(cell.bytes(), cell.start(), cell.end())) {
      return cell;
    }
    spelt.clear();
    read(cell.bytes(), cell.start(), cell.end()).write(spelt);
    return view.view(spelt, 0);
  }

  private TagjoinException cannotHold(String text) {
    return TagjoinException.unfitData(
        "Column '%s' is stored as %s, which cannot hold %s. If it is a key merged from both"
            + " tables, select each table's column instead, as in TABLE.%s. Otherwise write CSV.",
        column.name(), column.type(), Message.value(text), column.name());
  }
}
