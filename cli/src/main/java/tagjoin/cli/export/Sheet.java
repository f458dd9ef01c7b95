package tagjoin.cli.export;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Locale;
import org.apache.commons.io.ByteOrderMark;
import tagjoin.common.message.TagjoinException;
import tagjoin.common.message.Words;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowWriter;
import tagjoin.formats.csv.CsvWriter;
import tagjoin.formats.receipt.FormulaGuard;
import tagjoin.pipeline.receipts.Listing;

/** The kinds of file that {@code --to} writes. A spreadsheet opens each and runs nothing in it. */
public enum Sheet {
  CSV,
  XLSX;

  public static Sheet of(String fileName) {
    return Arrays.stream(values())
        .filter(sheet -> fileName.toUpperCase(Locale.ROOT).endsWith("." + sheet.name()))
        .findFirst()
        .orElseThrow(
            () ->
                TagjoinException.wrongJob(
                    "--to takes a name that ends in .xlsx or .csv, not %s.",
                    Words.quoted(fileName)));
  }

  public void write(Listing table, OutputStream file) throws IOException {
    switch (this) {
      case CSV -> {
        try (RowWriter writer = guardedCsv(file)) {
          writer.accept(Row.of(table.header()));
          table.read(writer);
        }
      }
      case XLSX -> WorkbookWriter.write(table, file);
    }
  }

  /** Without the mark, Excel takes the file for one in the system's old encoding. */
  private static RowWriter guardedCsv(OutputStream file) throws IOException {
    file.write(ByteOrderMark.UTF_8.getBytes());
    CsvWriter csv = new CsvWriter(file, ',', "");

    return new RowWriter() {
      @Override
      public void accept(Row row) throws IOException {
        csv.accept(FormulaGuard.changeEach(row, FormulaGuard::add));
      }

      @Override
      public void close() throws IOException {
        csv.close();
      }
    };
  }
}
