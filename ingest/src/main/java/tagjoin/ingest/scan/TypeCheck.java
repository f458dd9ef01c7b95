package tagjoin.ingest.scan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import tagjoin.data.row.FieldBoundaries;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.FastValueParser;
import tagjoin.data.type.ValueCodec;

/** Finds the values that do not fit the types that {@code types} declares for their columns. */
final class TypeCheck {
  private final List<Column> columns;
  private final int[] typed;
  private final Projection typedValues;
  private final FieldBoundaries boundaries;
  private final int[] boundaryIndexes;
  private final ColumnType[] types;

  /** Leaves out the columns that the file already stores in the declared type. */
  TypeCheck(List<Column> columns, TableScan.Shape shape) {
    this.columns = columns;
    this.typed =
        IntStream.range(0, columns.size())
            .filter(
                i ->
                    !columns.get(i).type().isText()
                        && !shape.fields().get(i).type().equals(columns.get(i).type()))
            .toArray();
    this.typedValues = new Projection(typed, columns.size());
    this.boundaries =
        new FieldBoundaries(
            Arrays.stream(typed).flatMap(column -> IntStream.of(column, column + 1)),
            columns.size());
    this.boundaryIndexes = Arrays.stream(typed).map(boundaries::indexOf).toArray();
    this.types = new ColumnType[typed.length];
    Arrays.setAll(types, i -> columns.get(typed[i]).type());
  }

  boolean checksNothing() {
    return typed.length == 0;
  }

  List<TypeMismatch> mismatchesIn(Row row) {
    return typed.length == 0 || surelyFits(row) ? List.of() : mismatchesAsText(row);
  }

  private boolean surelyFits(Row row) {
    int[] at = boundaries.find(row);
    for (int i = 0; i < types.length; i++) {
      int end = at[boundaryIndexes[i] + 1] - 1;
      if (at[boundaryIndexes[i]] < end
          && !FastValueParser.surelyFits(types[i], row.bytes(), at[boundaryIndexes[i]], end)) {
        return false;
      }
    }
    return true;
  }

  private List<TypeMismatch> mismatchesAsText(Row row) {
    List<TypeMismatch> mismatches = new ArrayList<>();
    List<String> values = typedValues.of(row).values();
    for (int i = 0; i < typed.length; i++) {
      Column column = columns.get(typed[i]);
      if (!values.get(i).isEmpty() && ValueCodec.parse(column.type(), values.get(i)) == null) {
        mismatches.add(new TypeMismatch(column, values.get(i), row.origin()));
      }
    }
    return mismatches;
  }
}
