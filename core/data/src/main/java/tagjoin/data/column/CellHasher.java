package tagjoin.data.column;

import java.util.List;
import java.util.stream.IntStream;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Range;
import tagjoin.data.row.FieldBoundaries;
import tagjoin.data.row.Row;
import tagjoin.data.type.ColumnType;
import tagjoin.data.value.ValueCodec;
import tagjoin.data.value.ValueVector;

/**
 * Hashes rows by their values, so that a row gives the same sum as fields and as part of a {@link
 * ColumnBatch}. The integer "007" in a field has the hash of the number 7 in a batch.
 *
 * <pre>
 * a row's sum = Σ over its cells of (the value's hash) · (the column's weight), modulo 2^64
 * </pre>
 *
 * <p>A null adds nothing.
 */
public final class CellHasher {
  static final long OF_NULL = 0;

  private final FieldBoundaries boundaries;
  private final int[] fields;
  private final int[] boundaryIndexes;
  private final long[] weights;
  private final ValueCodec[] codecs;
  private final boolean[] isNumber;
  private final boolean[] isText;
  private final Bytes spelt = new Bytes();

  /**
   * One cell to hash.
   *
   * @param field its position in the rows
   * @param column the number that chooses its weight
   * @param type what its value is read as
   */
  public record Cell(int field, int column, ColumnType type) {}

  public CellHasher(List<Cell> cells, int width) {
    boundaries =
        new FieldBoundaries(
            cells.stream().flatMapToInt(cell -> IntStream.of(cell.field(), cell.field() + 1)),
            width);
    fields = cells.stream().mapToInt(Cell::field).toArray();
    boundaryIndexes = cells.stream().mapToInt(cell -> boundaries.indexOf(cell.field())).toArray();
    weights = cells.stream().mapToLong(cell -> weightOf(cell.column())).toArray();
    codecs = cells.stream().map(cell -> ValueCodec.of(cell.type())).toArray(ValueCodec[]::new);
    isNumber = new boolean[codecs.length];
    isText = new boolean[codecs.length];
    for (int i = 0; i < codecs.length; i++) {
      isNumber[i] = codecs[i].hasValue();
      isText[i] = cells.get(i).type().isText();
    }
  }

  public long sumOf(Row row) {
    int[] starts = boundaries.find(row);
    long sum = 0;
    for (int i = 0; i < weights.length; i++) {
      int start = starts[boundaryIndexes[i]];
      int end = starts[boundaryIndexes[i] + 1] - 1;
      if (start < end) {
        sum +=
            weights[i]
                * (isText[i]
                    ? ByteHash.of(row.bytes(), start, end)
                    : ofTyped(i, row.bytes(), start, end));
      }
    }
    return sum;
  }

  private long ofTyped(int cell, byte[] bytes, int start, int end) {
    ValueCodec codec = codecs[cell];
    // The writer refuses a value that does not fit, so its hash does not matter.
    boolean unused = codec.read(bytes, start, end);
    if (isNumber[cell]) {
      return ByteHash.of(codec.value().low(), codec.value().high());
    }
    spelt.release();
    codec.print(spelt);
    return ByteHash.of(spelt.array(), 0, spelt.length());
  }

  /** The sum of each row of a batch, whose columns must have the cells' types. */
  public long[] sumsOf(ColumnBatch batch) {
    long[] sums = new long[batch.rows()];
    for (int i = 0; i < fields.length; i++) {
      ColumnVector vector = batch.column(fields[i]);
      if (vector != null) {
        add(vector.values().hashes(), vector.indexes(), weights[i], sums);
      }
    }
    return sums;
  }

  private static void add(long[] hashes, int[] indexes, long weight, long[] sums) {
    for (int row = 0; row < sums.length; row++) {
      sums[row] += weight * hashes[indexes[row]];
    }
  }

  static void hashNumbers(ValueVector numbers, int count, long[] hashes) {
    long[] lows = numbers.lows();
    long[] highs = numbers.highs();
    for (int i = 0; i < count; i++) {
      hashes[i] = ByteHash.of(lows[i], highs[i]);
    }
  }

  static void hashTexts(ColumnCells cells, int count, long[] hashes) {
    byte[] bytes = cells.bytes();
    long[] all = cells.all();
    for (int i = 0; i < count; i++) {
      int start = Range.start(all[i]);
      hashes[i] = ByteHash.of(bytes, start, start + Range.length(all[i]));
    }
  }

  /** An odd weight loses none of the hash's bits. */
  private static long weightOf(int column) {
    return ByteHash.of(column, 0) | 1;
  }
}
