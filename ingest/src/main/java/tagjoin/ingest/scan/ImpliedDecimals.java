package tagjoin.ingest.scan;

import java.util.ArrayList;
import java.util.List;
import tagjoin.common.message.Message;
import tagjoin.data.row.ColumnRun;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowEditor;
import tagjoin.data.text.Decimal;
import tagjoin.data.text.NumberParser;
import tagjoin.data.type.Column;

/**
 * Writes the decimal point that a file leaves out, so that "0001050" becomes "10.50". No later
 * stage knows that it was missing.
 */
final class ImpliedDecimals {
  /** A value that cannot take its point. */
  record Unfit(String column, Message problem) {}

  private record Implied(Column column, ColumnRun place, int digits) {}

  private final List<Implied> columns = new ArrayList<>();
  private final NumberParser parser = NumberParser.forType(null);
  private final Decimal number = new Decimal();
  private final RowEditor editor = new RowEditor();
  private final Row cell = new Row();
  private final List<Unfit> unfit = new ArrayList<>();

  /** Leaves out the columns that the file stores as numbers. */
  ImpliedDecimals(TableScan scan, TableScan.Shape shape) {
    scan.settings()
        .impliedDecimalsIn(scan.columns())
        .forEach(
            (position, digits) -> {
              if (shape.fields().get(position).type().isText()) {
                columns.add(
                    new Implied(
                        scan.columns().get(position),
                        new ColumnRun(position, position + 1, scan.columns().size()),
                        digits));
              }
            });
  }

  /**
   * Returns the row with its points, which is valid until the next call. See {@link #unfit} first.
   */
  Row addPoints(Row row) {
    if (columns.isEmpty()) {
      return row;
    }
    unfit.clear();
    editor.start(row);
    for (Implied implied : columns) {
      int start = implied.place().in(row, cell).start();
      int end = cell.end() - 1;
      if (start == end) {
        continue;
      }
      // A value that has a point is in doubt: a spreadsheet that wrote "10.5" would have written
      // 10.00 as "10".
      if (!hasAPointOrAnExponent(row.bytes(), start, end)
          && parser.parse(row.bytes(), start, end, number)
          && number
              .movePointLeft(implied.digits())
              .fits(implied.column().type().precision(), implied.column().type().scale())) {
        number.addWithScale(implied.column().type().scale(), editor.replace(row, start, end));
      } else {
        unfit.add(
            new Unfit(
                implied.column().name(),
                Message.of(
                    "%s in column %s does not fit the type %s with %d implied decimals",
                    Message.value(cell.values().get(0)),
                    Message.name(implied.column().name()),
                    implied.column().type(),
                    implied.digits())));
      }
    }
    return editor.finish(row);
  }

  private static boolean hasAPointOrAnExponent(byte[] bytes, int start, int end) {
    for (int at = start; at < end; at++) {
      if (bytes[at] == '.' || bytes[at] == 'e' || bytes[at] == 'E') {
        return true;
      }
    }
    return false;
  }

  /** Those values of the last row. */
  List<Unfit> unfit() {
    return unfit;
  }
}
