package tagjoin.ingest.orc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Range;
import tagjoin.data.bytes.Utf8;
import tagjoin.data.column.ColumnCells;
import tagjoin.data.column.ColumnValues;
import tagjoin.data.text.Decimal;
import tagjoin.data.text.Moment;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.FlatField;
import tagjoin.data.value.Floats;
import tagjoin.data.value.ValueCodec;
import tagjoin.data.value.ValueVector;

/** Turns the library's vector for one column into one of ours, batch after batch. */
final class OrcColumn {
  private static final int MILLIS_PER_SECOND = 1000;

  private final ColumnVector stored;
  private final ColumnType type;
  private final ColumnValues values;

  /** For each row, the index of its value. */
  private final int[] indexes;

  /** For each value, its first row. */
  private final int[] rows;

  private final Bytes text = new Bytes();

  /** {@code type} is the file's own, or a string for plain bytes that are text. */
  OrcColumn(
      VectorizedRowBatch batch, FlatField<TypeDescription> field, ColumnType type, boolean binary) {
    ColumnVector[] siblings = batch.cols;
    for (TypeDescription struct : field.path().subList(0, field.path().size() - 1)) {
      siblings = ((StructColumnVector) siblings[positionOf(struct)]).fields;
    }
    this.stored = siblings[positionOf(field.field())];
    this.type = type;
    this.values = new ColumnValues(ValueCodec.of(type), binary, batch.getMaxSize());
    this.indexes = new int[batch.getMaxSize()];
    this.rows = new int[batch.getMaxSize()];
  }

  /** Siblings have rising ids. */
  private static int positionOf(TypeDescription field) {
    return Collections.binarySearch(
        field.getParent().getChildren(), field, Comparator.comparingInt(TypeDescription::getId));
  }

  /** The {@code count} rows that the library has just read, which are valid until the next call. */
  tagjoin.data.column.ColumnVector convert(int count) throws IOException {
    int found = findValues(count);
    if (stored instanceof BytesColumnVector strings) {
      addStrings(strings, found);
    } else {
      addNumbers(values.newNumbers(found), found);
    }
    return new tagjoin.data.column.ColumnVector(values, indexes, false);
  }

  /** Fills {@link #indexes} and {@link #rows}, and returns how many values there are. */
  private int findValues(int count) {
    // The library calls 0.0 and -0.0 a repeat, but has stored both.
    if (stored.isRepeating && !(stored instanceof DoubleColumnVector && stored.noNulls)) {
      Arrays.fill(indexes, 0);
      rows[0] = 0;
      return stored.noNulls || !stored.isNull[0] ? 1 : 0;
    }
    int found = 0;
    for (int row = 0; row < count; row++) {
      indexes[row] = found;
      rows[found] = row;
      found += stored.noNulls || !stored.isNull[row] ? 1 : 0;
    }
    for (int row = 0; found < count && row < count; row++) {
      indexes[row] = stored.isNull[row] ? found : indexes[row];
    }
    return found;
  }

  private void addStrings(BytesColumnVector strings, int count) {
    ColumnCells cells = values.newCells(count);
    boolean isText = type.isText();
    text.release();
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      // Room for ColumnCells.checkStrings.
      text.add(0);
      int start = text.length();
      int from = strings.start[row];
      if (strings.length[row] > 0 && isText) {
        text.add(strings.vector[row], from, from + strings.length[row]);
      } else if (strings.length[row] > 0) {
        text.add(
            HexFormat.of()
                .formatHex(strings.vector[row], from, from + strings.length[row])
                .getBytes(UTF_8));
      }
      cells.all()[i] = Range.of(start, text.length() - start);
    }
    cells.pointInto(text.array());
    cells.checkStrings(count, Utf8.isAscii(text.array(), 0, text.length()));
  }

  /** Gives each value as {@link ValueCodec#value} has it. */
  private void addNumbers(ValueVector numbers, int count) throws IOException {
    long[] lows = numbers.lows();
    if (stored instanceof LongColumnVector longs) {
      for (int i = 0; i < count; i++) {
        lows[i] = longs.vector[rows[i]];
      }
      numbers.extendSigns(count);
    } else if (stored instanceof DoubleColumnVector doubles) {
      for (int i = 0; i < count; i++) {
        lows[i] = Floats.toOrdered(doubles.vector[rows[i]]);
      }
      numbers.extendSigns(count);
    } else if (stored instanceof TimestampColumnVector times) {
      for (int i = 0; i < count; i++) {
        numbers.highs()[i] = Math.floorDiv(times.time[rows[i]], MILLIS_PER_SECOND);
        lows[i] = times.nanos[rows[i]];
        if (lows[i] < 0 || lows[i] >= Decimal.tenTo(Moment.NANO_DIGITS)) {
          throw new IOException("a timestamp's fraction is not within a second");
        }
      }
    } else {
      for (int i = 0; i < count; i++) {
        BigInteger unscaled =
            ((DecimalColumnVector) stored)
                .vector[rows[i]]
                .getHiveDecimal()
                .bigDecimalValue()
                .setScale(type.scale())
                .unscaledValue();
        numbers.highs()[i] = unscaled.shiftRight(Long.SIZE).longValue();
        lows[i] = unscaled.longValue();
      }
    }
  }
}
