package tagjoin.pipeline.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Range;
import tagjoin.data.column.ColumnBatch;
import tagjoin.data.column.ColumnCells;
import tagjoin.data.column.ColumnVector;
import tagjoin.data.key.How;
import tagjoin.data.key.KeyNormalizer;
import tagjoin.data.key.KeyPart;
import tagjoin.data.row.ColumnRun;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.text.Notation;
import tagjoin.data.text.NumberParser;

/**
 * The value that a trace asks for in one column. It is compared as a join compares text or numbers,
 * so padding does not count. An empty value finds null and the empty string.
 */
final class WantedValue {
  private final int column;
  private final ColumnRun place;
  private final KeyNormalizer normalizer;
  private final byte[] wanted;
  private final Row field = new Row();
  private final Bytes normalized = new Bytes();

  WantedValue(String value, boolean isNumber, int column, int width) {
    How how = isNumber && NumberParser.canonical(value.strip()) != null ? How.NUMBER : How.TEXT;
    this.column = column;
    this.place = new ColumnRun(column, column + 1, width);
    this.normalizer = new KeyNormalizer(KeyPart.ofText(column, how, Notation.PLAIN));
    this.wanted = requireNonNull(normalizer.canonical(value)).getBytes(UTF_8);
  }

  int column() {
    return column;
  }

  boolean isIn(Row row) {
    place.in(row, field);
    return isAt(field.bytes(), field.start(), field.end() - 1);
  }

  boolean isInAnyRowOf(ColumnBatch batch) {
    ColumnVector vector = requireNonNull(batch.column(column));
    ColumnCells cells = vector.values().cells();
    for (int row = 0; row < batch.rows(); row++) {
      long cell = cells.all()[vector.indexes()[row]];
      if (isAt(cells.bytes(), Range.start(cell), Range.start(cell) + Range.length(cell))) {
        return true;
      }
    }
    return false;
  }

  private boolean isAt(byte[] bytes, int start, int end) {
    if (start == end || bytes[start] == Fields.EMPTY) {
      return wanted.length == 0;
    }
    if (normalizer.isCanonical(bytes, start, end)) {
      return Arrays.equals(bytes, start, end, wanted, 0, wanted.length);
    }
    normalized.clear();
    return normalizer.normalize(bytes, start, end, normalized)
        && Arrays.equals(normalized.array(), 0, normalized.length(), wanted, 0, wanted.length);
  }
}
