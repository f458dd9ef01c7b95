package tagjoin.ingest.form;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import tagjoin.core.csv.CsvReader;
import tagjoin.core.csv.Dialect;
import tagjoin.core.job.Compression;
import tagjoin.core.message.Message;
import tagjoin.core.receipt.ReceiptFormat;
import tagjoin.core.receipt.Receipts;
import tagjoin.core.row.Row;
import tagjoin.core.storage.SteadyInput;
import tagjoin.core.storage.Storage;
import tagjoin.core.type.Column;
import tagjoin.ingest.listing.InputFile;

/** The form of a receipt file is known, so no setting for CSV applies to it. */
public final class ReceiptForms {
  private ReceiptForms() {}

  public static FileForm settle(FileSystem fs, InputFile file, ReceiptFormat format)
      throws IOException {
    try (InputStream in = SteadyInput.open(fs, file.path())) {
      CsvReader reader = ReceiptFormat.reader(in);
      reader.next();
      format.restore(reader);
      List<String> header = new Row().view(reader.fields(), 0).values();
      int leading = Receipts.LEADING_COLUMNS.size();
      return new FileForm(
          file,
          new CsvLayout(
              new Packaging(Compression.NONE, UTF_8.name(), 0),
              Dialect.of(','),
              header.size(),
              header.size(),
              List.of(),
              false,
              format),
          header.stream().skip(leading).map(Column::string).toList(),
          leading,
          reader.nextOffset(),
          reader.nextLine() + 1,
          "receipts, without " + String.join(", ", Receipts.LEADING_COLUMNS),
          format == ReceiptFormat.GUARDED
              ? List.of(
                  Message.of(
                      "%s: %s", Storage.show(file.path().getParent()), ReceiptFormat.GUARD_REMOVED))
              : List.of());
    }
  }
}
