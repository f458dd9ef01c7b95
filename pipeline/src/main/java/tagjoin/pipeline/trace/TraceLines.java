package tagjoin.pipeline.trace;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.formats.receipt.Receipts;
import tagjoin.pipeline.receipts.ReceiptTable;

/**
 * Lays out the rows that a trace found as one table. Columns of one name share a place, whichever
 * part or receipt has them, and a row has null in those that its own file lacks.
 */
final class TraceLines {
  private static final List<String> OF_THE_FILE = List.of("_night", "_fate", "_table");
  private static final List<String> OF_THE_ROW = List.of("_reason", "_file", "_line");

  private final List<String> columns;

  /** {@code wanted} are the columns that were asked for, which even an empty table has. */
  TraceLines(List<TraceFile> withRows, Collection<String> wanted) {
    Set<String> names = new LinkedHashSet<>(OF_THE_ROW);
    withRows.forEach(file -> names.addAll(file.header()));
    if (withRows.isEmpty()) {
      names.addAll(wanted);
    }
    this.columns = List.copyOf(names);
  }

  List<String> header() {
    return ReceiptTable.distinct(Stream.concat(OF_THE_FILE.stream(), columns.stream()).toList());
  }

  /** Returns a sink that makes a line of each row of {@code file}. */
  RowSink of(TraceFile file, RowSink lines) {
    boolean ofCells = file.fate() == TraceFile.Fate.DIFFERENT;
    List<String> header = new ArrayList<>(file.header());
    if (ofCells) {
      header.addAll(List.of("_file", "_line"));
    }
    Projection projection =
        new Projection(columns.stream().mapToInt(header::lastIndexOf).toArray(), header.size());
    Row start =
        Row.of(
            Arrays.asList(
                file.night(),
                file.fate().toString(),
                file.table().isEmpty() ? null : file.table()));
    Bytes line = new Bytes();
    Row view = new Row();
    return row -> {
      line.clear();
      start.copyTo(line);
      projection
          .of(ofCells ? withLeftPlace(row, header.lastIndexOf(Receipts.LEFT_AT)) : row)
          .copyTo(line);
      lines.accept(view.view(line, 0));
    };
  }

  /** A differing cell has its place in one column, as in "orders.csv:17". */
  private static Row withLeftPlace(Row cell, int column) {
    String place = cell.values().get(column);
    Bytes fields = new Bytes();
    cell.copyTo(fields);
    Fields.add(fields, StringUtils.substringBeforeLast(place, ":"));
    Fields.add(fields, StringUtils.substringAfterLast(place, ":"));
    return new Row().view(fields, 0);
  }
}
