package tagjoin.ingest.xlsx;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;

/** Streams the rows of one sheet, and then its merged cells. */
final class SheetReader implements Closeable {
  private static final int SHEET_DEPTH = 1;
  private static final int LIST_DEPTH = 2;
  private static final int ROW_DEPTH = 3;

  /** A merge takes as much heap as this much of the strings' XML may. */
  private static final int MERGE_BYTES = 12;

  private final Workbook book;
  private final XmlPart xml;
  private final List<Merge> merges = new ArrayList<>();
  private final boolean keepsMerges;
  private boolean amongRows;
  private int row;
  private int lastWithAValue;

  SheetReader(Workbook book, String part, boolean keepsMerges) throws IOException {
    this.book = book;
    this.xml = book.parts().stream(part, ROW_DEPTH);
    this.keepsMerges = keepsMerges;
  }

  /** The next row that has a value, or null after the last. */
  @Nullable SheetRow next() throws IOException {
    while (toNextRow()) {
      int before = row;
      List<Cell> cells = cells();
      if (!cells.isEmpty()) {
        // Some writers continue past Excel's last row, which is allowed. A jump to such a row is
        // damage.
        if (row <= lastWithAValue || row > Math.max(Address.ROWS, lastWithAValue + 1)) {
          throw malformed(Message.of("row %d follows row %d", row, before));
        }
        lastWithAValue = row;
        return new SheetRow(row, inOrder(cells));
      }
    }
    xml.finish();
    return null;
  }

  /** The merged ranges. They are complete once {@link #next} has returned null. */
  List<Merge> merges() {
    return merges;
  }

  private boolean toNextRow() {
    while (!(amongRows && xml.nextChild(LIST_DEPTH, "row"))) {
      amongRows = false;
      if (!xml.nextChild(SHEET_DEPTH)) {
        return false;
      }
      amongRows = xml.name().equals("sheetData");
      if (keepsMerges && xml.name().equals("mergeCells")) {
        readMerges();
      }
    }
    return true;
  }

  private void readMerges() {
    while (xml.nextChild(LIST_DEPTH, "mergeCell")) {
      String[] corners = xml.attribute("ref", "").replace("$", "").split(":", 2);
      if (corners.length == 2) {
        book.parts().hold(MERGE_BYTES);
        merges.add(Merge.between(address(corners[0]), address(corners[1])));
      }
    }
  }

  /** A row or a cell that does not give its place comes after the one before. */
  private List<Cell> cells() {
    row = xml.number("r", row + 1);
    List<Cell> cells = new ArrayList<>();
    int column = -1;
    while (xml.nextChild(ROW_DEPTH, "c")) {
      String place = xml.attribute("r");
      Address address = place == null ? new Address(row, column + 1) : address(place);
      if (address.column() >= Address.COLUMNS || (address.row() != row && !cells.isEmpty())) {
        throw malformed(Message.of("row %d has a cell %s", row, address));
      }
      row = address.row();
      column = address.column();
      Cell cell = cell(column);
      if (cell != null) {
        cells.add(cell);
      }
    }
    return cells;
  }

  private List<Cell> inOrder(List<Cell> cells) {
    cells.sort(Comparator.comparingInt(Cell::column));
    for (int i = 1; i < cells.size(); i++) {
      if (cells.get(i).column() == cells.get(i - 1).column()) {
        throw malformed(
            Message.of("the cell %s is there twice", new Address(row, cells.get(i).column())));
      }
    }
    return cells;
  }

  private @Nullable Cell cell(int column) {
    String type = xml.attribute("t", "n");
    CellFormat format = book.formatOf(xml.number("s", 0));
    boolean formula = false;
    String value = null;
    String inline = null;
    for (int cell = xml.depth(); xml.nextChild(cell); ) {
      switch (xml.name()) {
        case "f" -> formula = xml.attribute("t") != null || !xml.text().isBlank();
        case "v" -> value = xml.text();
        case "is" -> inline = Strings.read(xml);
        default -> {}
      }
    }
    if (inline != null && (value == null || type.equals("inlineStr"))) {
      return text(column, inline);
    }
    if (formula && lacksItsResult(type, value)) {
      return new Cell(column, Cell.Kind.NO_RESULT, "", format);
    }
    return value == null ? null : typed(column, type, value, format);
  }

  /**
   * A writer that cannot calculate leaves the result out, or empty as openpyxl does, or 0 as
   * XlsxWriter does. Only a result of the type text can truly be empty.
   */
  private boolean lacksItsResult(String type, @Nullable String value) {
    if (value == null) {
      return true;
    }
    return value.isBlank()
        ? !type.equals("str") || (book.neverCalculated() && value.isEmpty())
        : book.neverCalculated() && type.equals("n") && NumberUtils.toDouble(value, 1) == 0;
  }

  private @Nullable Cell typed(int column, String type, String value, CellFormat format) {
    if (type.equals("str") || type.equals("inlineStr")) {
      return text(column, Strings.unescaped(value));
    }
    String stored = value.strip();
    if (stored.isEmpty()) {
      return null;
    }
    return switch (type) {
      case "n" -> new Cell(column, Cell.Kind.NUMBER, stored, format);
      case "d" -> new Cell(column, Cell.Kind.ISO_TIME, stored, format);
      case "s" -> text(column, sharedString(column, NumberUtils.toInt(stored, -1)));
      case "b" ->
          text(column, stored.equals("0") || stored.equalsIgnoreCase("false") ? "FALSE" : "TRUE");
      case "e" -> text(column, stored);
      default ->
          throw malformed(
              Message.of(
                  "the cell %s has the unknown type %s",
                  new Address(row, column), Message.value(type)));
    };
  }

  private String sharedString(int column, int index) {
    if (index < 0 || index >= book.strings().size()) {
      throw malformed(Message.of("the cell %s has lost its text", new Address(row, column)));
    }
    return book.strings().get(index);
  }

  private static @Nullable Cell text(int column, String text) {
    return text.isEmpty() ? null : new Cell(column, Cell.Kind.TEXT, text, CellFormat.GENERAL);
  }

  private Address address(String text) {
    Address address = Address.parse(text);
    if (address == null) {
      throw malformed(Message.of("%s is not a cell address", Message.value(text)));
    }
    return address;
  }

  private TagjoinException malformed(Message why) {
    return book.parts().malformed(why);
  }

  @Override
  public void close() throws IOException {
    xml.close();
  }
}
