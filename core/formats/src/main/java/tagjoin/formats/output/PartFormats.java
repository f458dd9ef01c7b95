package tagjoin.formats.output;

import java.util.List;
import org.apache.hadoop.conf.Configuration;
import tagjoin.data.type.Column;
import tagjoin.formats.csv.CsvParts;
import tagjoin.formats.parquet.ParquetParts;
import tagjoin.formats.part.PartFormat;
import tagjoin.spec.PartSettings;

/** Chooses the {@link PartFormat} for an output. This is the only switch over output formats. */
public final class PartFormats {
  private PartFormats() {}

  public static PartFormat of(PartSettings settings, List<Column> columns, Configuration conf) {
    return switch (settings.format()) {
      case CSV, TSV -> new CsvParts(settings, Column.names(columns));
      case PARQUET -> new ParquetParts(settings.compression(), settings.stored(columns), conf);
      case ORC, FIXED_WIDTH, JSONL, XLSX, ICEBERG ->
          throw new IllegalArgumentException("No part is " + settings.format());
    };
  }
}
