package tagjoin.pipeline.export;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.hadoop.conf.Configuration;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.data.row.RowWriter;
import tagjoin.data.type.Column;
import tagjoin.formats.csv.CsvWriter;
import tagjoin.formats.output.PartFormats;
import tagjoin.formats.receipt.FormulaGuard;
import tagjoin.pipeline.receipts.Listing;
import tagjoin.pipeline.receipts.Parts;
import tagjoin.spec.FileFormat;
import tagjoin.spec.PartSettings;

/** Writes a {@link Listing} as one CSV, TSV, Parquet or Excel file. */
public final class Export {
  private static final long ROW_GROUP_BYTES = 16 << 20;

  private Export() {}

  /**
   * Writes a file for programs to read. An output's parts keep their column types if they already
   * have this format. In every other case, all columns are text.
   */
  public static void write(Listing table, FileFormat format, OutputStream file, Configuration conf)
      throws IOException {
    if (format == FileFormat.XLSX) {
      WorkbookWriter.write(table, file);
    } else if (table instanceof Parts parts && parts.areIn(format)) {
      parts.copyTo(file);
    } else {
      RowWriter writer =
          PartFormats.of(
                  PartSettings.defaultsOf(format),
                  table.header().stream().map(Column::string).toList(),
                  conf)
              .create(file, ROW_GROUP_BYTES);
      // The writer is not closed after a failure. Closing writes Parquet's footer, which would make
      // a truncated file look complete.
      table.read(writer);
      writer.close();
    }
  }

  /** Writes a file for a spreadsheet to open, in which no value can run as a formula. */
  public static void writeForSpreadsheet(Listing table, FileFormat format, OutputStream file)
      throws IOException {
    if (format == FileFormat.XLSX) {
      WorkbookWriter.write(table, file);
      return;
    }
    // Without a byte order mark, Excel assumes the system's legacy encoding.
    file.write(ByteOrderMark.UTF_8.getBytes());
    try (CsvWriter csv = new CsvWriter(file, format.delimiter(), "")) {
      RowSink guarded = row -> csv.accept(FormulaGuard.changeEach(row, FormulaGuard::add));
      guarded.accept(Row.of(table.header()));
      table.read(guarded);
    }
  }
}
