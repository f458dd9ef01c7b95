package tagjoin.core.output;

import java.util.List;
import org.apache.hadoop.conf.Configuration;
import tagjoin.core.csv.CsvParts;
import tagjoin.core.format.PartFormat;
import tagjoin.core.job.PartSettings;
import tagjoin.core.parquet.ParquetParts;
import tagjoin.core.type.Column;

/** The only switch over the formats of an output. */
public final class PartFormats {
  private PartFormats() {}

  public static PartFormat of(PartSettings settings, List<Column> columns, Configuration conf) {
    return switch (settings.format()) {
      case CSV -> new CsvParts(settings, Column.names(columns));
      case PARQUET -> new ParquetParts(settings.compression(), settings.stored(columns), conf);
    };
  }
}
