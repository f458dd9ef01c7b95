package tagjoin.ingest.xlsx;

import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOSupplier;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;
import tagjoin.core.message.Causes;
import tagjoin.core.message.Message;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.text.Notation;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;

/** An open workbook, whose sheets are streams of rows of text. */
final class Workbook implements Closeable {
  /** How a file holds what XML cannot, as in _x000D_. */
  private static final Pattern ESCAPED = Pattern.compile("_x(\\p{XDigit}{4})_");

  private final SourceFile file;
  private final WorkbookParts parts;
  private final Path copy;
  private final ReadableWorkbook book;
  private final CellNumbers numbers;

  /** A row with a value. It ends at its last one. */
  record SheetRow(long number, List<String> values) {}

  /** The notation that a cell's number or date is wanted in, or null for the plain one. */
  interface Notations {
    Notations PLAIN = (row, column) -> null;

    @Nullable Notation at(long row, int column);
  }

  Workbook(SourceFile file, Opener opener, WorkbookParts parts) throws IOException {
    this.file = file;
    this.parts = parts;
    Path local = opener.onThisMachine(file);
    this.copy = opener.scratchFile();
    this.book =
        asking(
            () -> {
              if (parts.needsPlainSheets()) {
                PlainSheets.copy(local, copy);
              }
              return new ReadableWorkbook(
                  (parts.needsPlainSheets() ? copy : local).toFile(),
                  new ReadingOptions(parts.hasStyles(), false));
            });
    this.numbers = new CellNumbers(book.isDate1904());
  }

  List<String> sheets() {
    return book.getSheets().map(Sheet::getName).toList();
  }

  /** Gives nothing after the last row. */
  IOSupplier<Optional<SheetRow>> rows(String sheet, Notations notations) {
    Iterator<Row> rows = asking(() -> book.findSheet(sheet).orElseThrow().openStream().iterator());
    return () ->
        asking(
            () -> {
              while (rows.hasNext()) {
                SheetRow row = textOf(rows.next(), notations);
                if (!row.values().isEmpty()) {
                  return Optional.of(row);
                }
              }
              return Optional.empty();
            });
  }

  private SheetRow textOf(Row row, Notations notations) {
    List<String> values = new ArrayList<>();
    long number = 0;
    for (Cell cell : row) {
      if (cell != null) {
        number = cell.getAddress().getRow() + 1L;
        String text = textOf(cell, number, notations.at(number, cell.getColumnIndex()));
        if (!text.isEmpty()) {
          values.addAll(Collections.nCopies(cell.getColumnIndex() - values.size(), ""));
          values.add(text);
        }
      }
    }
    return new SheetRow(number, values);
  }

  private String textOf(Cell cell, long line, @Nullable Notation notation) {
    Object value = cell.getValue();
    if (lacksItsResult(cell)) {
      throw TagjoinException.unfitData(
          "%s: The formula in %s has no stored result. Open the workbook in a spreadsheet and save"
              + " it, or have its writer store values.",
          file.line(line), cell.getAddress());
    }
    if (cell.getType() == CellType.ERROR && value instanceof String text && !text.startsWith("#")) {
      return numbers.textOfIso(text, cell.getDataFormatId(), cell.getDataFormatString(), notation);
    }
    if (value instanceof BigDecimal number) {
      return numbers.text(number, cell.getDataFormatId(), cell.getDataFormatString(), notation);
    }
    if (value instanceof Boolean truth) {
      return truth ? "TRUE" : "FALSE";
    }
    if (value instanceof String text) {
      return text.contains("_x")
          ? ESCAPED
              .matcher(text)
              .replaceAll(
                  code ->
                      Matcher.quoteReplacement(
                          Character.toString(Integer.parseInt(code.group(1), 16))))
          : text;
    }
    if (cell.getType() == CellType.STRING) {
      throw new IllegalStateException("cell " + cell.getAddress() + " has lost its text");
    }
    return "";
  }

  /** Writers that cannot calculate leave the result out, or empty, or as XlsxWriter does, 0. */
  private boolean lacksItsResult(Cell cell) {
    String stored = cell.getRawValue();
    return cell.getType() == CellType.FORMULA
        && cell.getFormula() != null
        && (stored == null
            || (parts.neverCalculated() && (stored.isEmpty() || stored.equals("0"))));
  }

  /** The library throws all kinds at what it cannot read. */
  private <T> T asking(IOSupplier<T> library) {
    try {
      return library.get();
    } catch (TagjoinException explained) {
      throw explained;
    } catch (IOException | RuntimeException e) {
      throw TagjoinException.unfitData(
              "%s is damaged, or is not an ordinary .xlsx workbook (%s). Fetch it again, or save it"
                  + " anew as .xlsx or CSV.",
              file.name(), Message.ofValues(Causes.describe(e)))
          .because(e);
    }
  }

  @Override
  public void close() throws IOException {
    book.close();
    Files.deleteIfExists(copy);
  }
}
