package tagjoin.formats.parquet.write;

import static java.util.Objects.requireNonNull;

import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.bytes.Range;
import tagjoin.data.row.Fields;
import tagjoin.data.type.Column;
import tagjoin.data.value.ValueCodec;
import tagjoin.formats.parquet.page.ColumnCells;

/** Reads the values of a typed column that is being written. */
final class TypedCells {
  private final Column column;
  private final ValueCodec codec;

  TypedCells(Column column) {
    this.column = column;
    this.codec = ValueCodec.of(column.type());
  }

  /** Returns a codec that holds a cell's value, or throws if the column's type cannot hold it. */
  ValueCodec read(ColumnCells cells, int index) {
    int start = Range.start(cells.all()[index]);
    int end = start + Range.length(cells.all()[index]);
    // Ingest lets in only values that fit, but some types reach millions of years past others.
    if (!codec.read(cells.bytes(), start, end)) {
      throw cannotHold(requireNonNull(Fields.value(cells.bytes(), start, end)));
    }
    return codec;
  }

  private TagjoinException cannotHold(String text) {
    return TagjoinException.unfitData(
        "Column '%s' is stored as %s, which cannot hold %s. If it is a key merged from both"
            + " tables, select each table's column instead, as in TABLE.%s. Otherwise write CSV.",
        column.name(), column.type(), Message.value(text), column.name());
  }
}
