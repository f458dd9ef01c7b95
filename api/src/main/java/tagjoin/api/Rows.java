package tagjoin.api;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import tagjoin.pipeline.export.Export;
import tagjoin.pipeline.receipts.Listing;
import tagjoin.spec.FileFormat;

/** A table that is read from an output's files each time that you ask for its rows. */
public final class Rows {
  private final Listing listing;
  private final Configuration conf;

  Rows(Listing listing, Configuration conf) {
    this.listing = listing;
    this.conf = conf;
  }

  /** The columns' names. */
  public List<String> header() {
    return listing.header();
  }

  /** How many rows there are. */
  public long count() {
    return listing.rows();
  }

  /** Whatever you should know before you use them, such as that they come from a blocked run. */
  public List<String> notices() {
    return listing.notices();
  }

  /** Hands over each row's values as text. A null is the empty string. */
  public void forEach(Consumer<List<String>> action) throws IOException {
    listing.read(row -> action.accept(row.values()));
  }

  /** Writes them for a program, as csv, tsv, parquet or xlsx. It may close the stream. */
  public void writeTo(OutputStream file, String format) throws IOException {
    Export.write(listing, formatFor(FileFormat.Use.ONE_FILE, format), file, conf);
  }

  /** Writes them as csv or xlsx, in such a way that a spreadsheet runs no value as a formula. */
  public void writeForSpreadsheet(OutputStream file, String format) throws IOException {
    Export.writeForSpreadsheet(listing, formatFor(FileFormat.Use.SPREADSHEET, format), file);
  }

  private static FileFormat formatFor(FileFormat.Use use, String format) {
    return use.formatOf("." + format)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "The format is one of " + use.formats() + ", not " + format));
  }
}
