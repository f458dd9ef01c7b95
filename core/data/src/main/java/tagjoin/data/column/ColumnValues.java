package tagjoin.data.column;

import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Range;
import tagjoin.data.value.ValueCodec;
import tagjoin.data.value.ValueVector;

/**
 * The values that the rows of a {@link ColumnVector} point to: a dictionary, or those of one batch.
 * They are either typed numbers or cells of text. Numbers become cells, and either kind is hashed,
 * only when someone asks, and then once for all rows that point to them.
 *
 * <p>The index {@link #size} stands for null, so loops over rows need no test for it.
 */
public final class ColumnValues {
  private final ValueCodec codec;
  private final boolean binary;
  private final ValueVector numbers = new ValueVector();
  private final ColumnCells cells;
  private final Bytes text = new Bytes();
  private long[] hashes = new long[0];
  private int size;
  private boolean areNumbers;
  private boolean hasCells;
  private boolean hasHashes;
  private int longest;

  /** {@code binary} says whether numbers become binary cells, and not text. */
  public ColumnValues(ValueCodec codec, boolean binary, int capacity) {
    this.codec = codec;
    this.binary = binary;
    this.cells = new ColumnCells(capacity + 1);
  }

  /** Replaces the values with {@code count} numbers, which the caller puts in the result. */
  public ValueVector newNumbers(int count) {
    start(count, true);
    return numbers.reserve(count);
  }

  /** Replaces the values with {@code count} cells, which the caller puts in the result. */
  public ColumnCells newCells(int count) {
    start(count, false);
    return cells;
  }

  private void start(int count, boolean asNumbers) {
    size = count;
    areNumbers = asNumbers;
    hasCells = !asNumbers;
    hasHashes = false;
    longest = -1;
    cells.all()[count] = ColumnCells.NULL;
  }

  public int size() {
    return size;
  }

  public boolean areNumbers() {
    return areNumbers;
  }

  /** The values, if they {@link #areNumbers}. */
  public ValueVector numbers() {
    return numbers;
  }

  public ColumnCells cells() {
    if (!hasCells) {
      text.clear();
      codec.writeAll(numbers, size, !binary, text, cells.all());
      cells.pointInto(text.array());
      hasCells = true;
    }
    return cells;
  }

  /** Adds the cell of one value, without converting the others. */
  void addCell(int index, Bytes out) {
    if (hasCells) {
      int start = Range.start(cells.all()[index]);
      out.add(cells.bytes(), start, start + Range.length(cells.all()[index]));
    } else if (index < size) {
      codec.value().set(numbers.highs()[index], numbers.lows()[index]);
      if (binary) {
        codec.write(out);
      } else {
        codec.print(out);
      }
    }
  }

  /** The hash of each value, as {@link CellHasher} defines it. */
  long[] hashes() {
    if (!hasHashes) {
      hashes = hashes.length > size ? hashes : new long[cells.all().length];
      if (areNumbers) {
        CellHasher.hashNumbers(numbers, size, hashes);
      } else {
        CellHasher.hashTexts(cells, size, hashes);
      }
      hashes[size] = CellHasher.OF_NULL;
      hasHashes = true;
    }
    return hashes;
  }

  /** The bytes of the longest value. A number counts as a word. */
  public int longest() {
    if (longest < 0) {
      longest = areNumbers ? Long.BYTES : 0;
      for (int i = 0; !areNumbers && i < size; i++) {
        longest = Math.max(longest, Range.length(cells.all()[i]));
      }
    }
    return longest;
  }

  /** False if no value was read as null for not fitting its type. */
  boolean mayHaveMismatches() {
    return cells.mayHaveMismatches();
  }
}
