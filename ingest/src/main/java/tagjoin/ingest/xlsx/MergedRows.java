package tagjoin.ingest.xlsx;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.row.Row;
import tagjoin.ingest.csv.CsvRecords;
import tagjoin.spec.MergedCells;
import tagjoin.spec.TableSettings;

/**
 * Applies {@code merged_cells} to the table's rows, from the top down. Titles, footers, blank and
 * skipped rows never come here, so filling a merge never creates a row or makes a note look like
 * one.
 */
final class MergedRows implements CsvRecords.Amendment, Closeable {
  private final Workbook book;
  private final List<Merge> merges;
  private final MergedValues values;
  private final CellText text;
  private final TableSettings table;
  private final UsedCells used;
  private final int firstColumn;
  private final List<Open> open = new ArrayList<>();
  private final BitSet covered = new BitSet();
  private int next;

  /** A merge that reaches the current row, and its value. */
  private record Open(Merge merge, @Nullable Cell value) {}

  MergedRows(Workbook book, String part, int firstColumn, UsedCells used, TableSettings table)
      throws IOException {
    this.book = book;
    this.merges = new Outline(book, part, table).merges();
    this.values = new MergedValues(book, part);
    this.text = new CellText(book);
    this.table = table;
    this.used = used;
    this.firstColumn = firstColumn;
  }

  @Override
  public Row of(Row record, long line) throws IOException {
    int row = Math.toIntExact(used.firstRow() + line);
    moveTo(row);
    if (open.isEmpty()) {
      return record;
    }
    List<String> fields = new ArrayList<>(record.values());
    for (Open each : open) {
      refuseHeaderOfSeveralRows(each, row, fields.size());
      Merge merge = each.merge();
      int left = row == merge.top() ? merge.left() + 1 : merge.left();
      for (int column : used.columnsBetween(left, merge.right())) {
        int field = column - firstColumn;
        fields.set(field, valueUnder(each, row, column, fields.get(field)));
      }
    }
    Row amended = Row.of(fields.stream().map(value -> value.isEmpty() ? null : value).toList());
    return amended.view(amended.bytes(), amended.start(), amended.end(), record.origin());
  }

  private void moveTo(int row) throws IOException {
    open.removeIf(each -> each.merge().bottom() < row);
    covered.clear();
    open.forEach(each -> covered.set(each.merge().left(), each.merge().right() + 1));
    for (; next < merges.size() && merges.get(next).top() <= row; next++) {
      Merge merge = merges.get(next);
      if (merge.bottom() >= row && (next == 0 || !merge.equals(merges.get(next - 1)))) {
        if (!covered.get(merge.left(), merge.right() + 1).isEmpty()) {
          throw book.parts().malformed(Message.of("the merged cells %s overlap others", merge));
        }
        covered.set(merge.left(), merge.right() + 1);
        open.add(new Open(merge, values.of(merge).orElse(null)));
      }
    }
  }

  /** {@code hidden} is what the cell stores: LibreOffice can keep a value under a merge. */
  private String valueUnder(Open each, int row, int column, String hidden) {
    Cell value = each.value();
    MergedCells setting = table.mergedCells();
    if (setting == null && (value != null || !hidden.isEmpty())) {
      throw TagjoinException.unfitData(
          "%s: The cells %s are merged, so %s has no value of its own. To repeat the merged value"
              + " in each cell, %s. To leave them null, %s. If this row is a total or a note, drop"
              + " it with 'footer' or 'skip_rows'.",
          placeOf(row),
          each.merge(),
          new Address(row, column),
          SettingChange.ofTable("merged_cells", MergedCells.FILL).after("give the table"),
          SettingChange.ofTable("merged_cells", MergedCells.EMPTY).after("set"));
    }
    // What is merged down from above the rows is a title or a name, and no value.
    return setting == MergedCells.FILL && value != null && each.merge().top() >= used.firstRow()
        ? text.of(value, each.merge().top(), used.notationAt(row, column))
        : "";
  }

  private void refuseHeaderOfSeveralRows(Open each, int row, int width) {
    Merge merge = each.merge();
    if (merge.top() < used.firstRow()
        && each.value() != null
        && merge.left() >= firstColumn
        && merge.left() < firstColumn + width
        && table.csv().skipLines() == null) {
      throw TagjoinException.unfitData(
          "%s: The header's cells %s are merged down into this row, which would be read as data. To"
              + " take the names from this row and those cells, %s. If it is data, %s and"
              + " 'merged_cells'.",
          placeOf(row),
          merge,
          SettingChange.ofTable("skip_lines", row - 1).after("set"),
          SettingChange.ofTable("skip_lines", used.firstRow() - 2).after("set"));
    }
  }

  private FileLine placeOf(int row) {
    return book.parts().file().line(row);
  }

  @Override
  public void close() throws IOException {
    values.close();
  }
}
