package tagjoin.spec;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.data.type.Column;

/**
 * How the output's part files are written. The delimiter, header and null text are for CSV.
 *
 * @param timestamps null if each is stored in its own type
 */
public record PartSettings(
    FileFormat format,
    Compression compression,
    char delimiter,
    boolean header,
    String nullText,
    @Nullable Timestamps timestamps) {
  public static final PartSettings PLAIN_CSV = defaultsOf(FileFormat.CSV);

  /** The settings of a file in this format of which the user has said nothing more. */
  public static PartSettings defaultsOf(FileFormat format) {
    Compression compression = format.madeFrom().parts().compressions().get(0);
    return new PartSettings(format, compression, format.delimiter(), true, "", null);
  }

  /** The columns with the types that the parts have. */
  public List<Column> stored(List<Column> columns) {
    return timestamps == null
        ? columns
        : columns.stream()
            .map(column -> new Column(column.name(), timestamps.of(column.type())))
            .toList();
  }
}
