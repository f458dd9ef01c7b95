package tagjoin.cli.export;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import tagjoin.data.row.RowWriter;
import tagjoin.data.type.Column;
import tagjoin.formats.output.PartFormats;
import tagjoin.pipeline.receipts.Listing;
import tagjoin.spec.Compression;
import tagjoin.spec.FileFormat;
import tagjoin.spec.PartSettings;

/**
 * What {@code join} and {@code diff} can write. Unlike a {@link Sheet}'s CSV, theirs is for
 * programs.
 */
public enum Format {
  CSV,
  TSV,
  PARQUET,
  XLSX;

  private static final long ROW_GROUP_BYTES = 16 << 20;

  /** The format that a name ends in, if any. */
  public static Optional<Format> ofFile(String name) {
    return Arrays.stream(values())
        .filter(format -> name.toUpperCase(Locale.ROOT).endsWith("." + format.name()))
        .findFirst();
  }

  public char delimiter() {
    return this == TSV ? '\t' : ',';
  }

  public boolean isText() {
    return this == CSV || this == TSV;
  }

  /** Every column is text. */
  public void write(Listing table, OutputStream file, Configuration conf) throws IOException {
    if (this == XLSX) {
      Sheet.XLSX.write(table, file);
      return;
    }
    PartSettings settings =
        isText()
            ? new PartSettings(FileFormat.CSV, Compression.NONE, delimiter(), true, "", null)
            : new PartSettings(FileFormat.PARQUET, Compression.SNAPPY, ',', true, "", null);
    RowWriter writer =
        PartFormats.of(settings, table.header().stream().map(Column::string).toList(), conf)
            .create(file, ROW_GROUP_BYTES);
    // Closing writes Parquet's footer, which after a failure would make a part pass for the whole.
    table.read(writer);
    writer.close();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
