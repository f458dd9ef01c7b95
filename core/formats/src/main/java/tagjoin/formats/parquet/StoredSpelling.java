package tagjoin.formats.parquet;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.FieldStarts;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.type.Column;
import tagjoin.data.type.FastValueParser;
import tagjoin.data.type.LongCodec;
import tagjoin.data.type.ValueCodec;

/**
 * Rewrites a row's typed values as they will read back from Parquet: the integer "007" becomes "7".
 * Validation uses it to compare the rows that it expects with the parts.
 */
final class StoredSpelling {
  private final List<Column> columns;
  private final int[] typed;
  private final @Nullable LongCodec[] codecs;
  private final FieldStarts fields = new FieldStarts();
  private final Bytes spelt = new Bytes();
  private final Row view = new Row();

  StoredSpelling(List<Column> columns) {
    this.columns = columns;
    this.typed =
        IntStream.range(0, columns.size()).filter(i -> !columns.get(i).type().isText()).toArray();
    this.codecs = new LongCodec[columns.size()];
    Arrays.setAll(codecs, i -> LongCodec.of(columns.get(i).type()));
  }

  /** The rewritten row, which is valid until the next call. */
  Row of(Row row) {
    byte[] bytes = row.bytes();
    int[] starts = fields.find(bytes, row.start(), row.end(), codecs.length);
    spelt.release();
    int copied = row.start();
    for (int column : typed) {
      int start = starts[column];
      int end = starts[column + 1] - 1;
      LongCodec own = codecs[column];
      if (start < end && (own == null || !own.isAsWritten(bytes, start, end))) {
        spelt.add(bytes, copied, start);
        respell(column, bytes, start, end);
        copied = end;
      }
    }
    if (copied == row.start()) {
      return row;
    }
    spelt.add(bytes, copied, row.end());
    return view.view(spelt, row.origin());
  }

  private void respell(int column, byte[] bytes, int start, int end) {
    LongCodec own = codecs[column];
    long plain = own == null ? FastValueParser.NONE : own.read(bytes, start, end);
    if (own != null && plain != FastValueParser.NONE) {
      own.write(plain, spelt);
      return;
    }
    Fields.add(
        spelt,
        ValueCodec.canonical(
            columns.get(column).type(), requireNonNull(Fields.value(bytes, start, end))));
    spelt.setLength(spelt.length() - 1);
  }
}
