package tagjoin.ingest.scan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import tagjoin.data.row.FieldBoundaries;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowEditor;
import tagjoin.data.type.Column;
import tagjoin.data.value.ValueCodec;

/**
 * Parses the values of the columns that {@code types} declares, and finds those that do not fit. If
 * the table is {@link TableScan#binary}, it also puts each value in the place of its text, so that
 * no later stage parses it again.
 */
public final class TypedValues {
  private final List<Column> columns;
  private final boolean binary;
  private final int[] typed;
  private final ValueCodec[] codecs;
  private final FieldBoundaries boundaries;
  private final int[] boundaryIndexes;
  private final List<TypeMismatch> mismatches = new ArrayList<>();
  private final RowEditor editor = new RowEditor();
  private boolean keptText;

  /** Leaves out the columns that the file already stores in the declared type. */
  TypedValues(TableScan scan, TableScan.Shape shape) {
    this(
        scan.columns(),
        scan.binary(),
        i -> !shape.fields().get(i).stores(scan.columns().get(i).type()));
  }

  /** For rows in which every value is text. */
  public static TypedValues ofText(List<Column> columns, boolean binary) {
    return new TypedValues(columns, binary, i -> true);
  }

  private TypedValues(List<Column> columns, boolean binary, IntPredicate isText) {
    this.columns = columns;
    this.binary = binary;
    this.typed =
        IntStream.range(0, columns.size())
            .filter(i -> !columns.get(i).type().isText() && isText.test(i))
            .toArray();
    this.codecs =
        Arrays.stream(typed)
            .mapToObj(i -> ValueCodec.of(columns.get(i).type()))
            .toArray(ValueCodec[]::new);
    this.boundaries =
        new FieldBoundaries(
            Arrays.stream(typed).flatMap(column -> IntStream.of(column, column + 1)),
            columns.size());
    this.boundaryIndexes = Arrays.stream(typed).map(boundaries::indexOf).toArray();
  }

  boolean parsesNothing() {
    return typed.length == 0;
  }

  /**
   * Returns the row to store, which is valid until the next call. See {@link #mismatches} first.
   */
  public Row parse(Row row) {
    mismatches.clear();
    if (typed.length == 0) {
      return row;
    }
    byte[] bytes = row.bytes();
    int[] at = boundaries.find(row);
    editor.start(row);
    for (int i = 0; i < codecs.length; i++) {
      int start = at[boundaryIndexes[i]];
      int end = at[boundaryIndexes[i] + 1] - 1;
      if (start == end) {
        continue;
      }
      if (!codecs[i].parse(bytes, start, end)) {
        String value = requireNonNull(Fields.value(bytes, start, end));
        mismatches.add(new TypeMismatch(columns.get(typed[i]), value, row.origin()));
      } else if (binary) {
        boolean ownSpelling = !codecs[i].printsAs(bytes, start, end);
        keptText |= ownSpelling;
        if (codecs[i].isBinary() && ownSpelling) {
          codecs[i].writeWithText(bytes, start, end, editor.replace(row, start, end));
        } else if (codecs[i].isBinary()) {
          codecs[i].write(editor.replace(row, start, end));
        }
      }
    }
    return editor.finish(row);
  }

  /** The values of the last row that do not fit their types. The caller may add to them. */
  List<TypeMismatch> mismatches() {
    return mismatches;
  }

  /** Whether any value so far had to keep its text, since it would be printed in another way. */
  public boolean hasKeptText() {
    return keptText;
  }
}
