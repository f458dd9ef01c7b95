package tagjoin.ingest;

import java.io.IOException;
import tagjoin.ingest.csv.CsvFormat;
import tagjoin.ingest.fixedwidth.FixedWidthFormat;
import tagjoin.ingest.iceberg.IcebergFormat;
import tagjoin.ingest.jsonl.JsonlFormat;
import tagjoin.ingest.orc.OrcFormat;
import tagjoin.ingest.parquet.ParquetFormat;
import tagjoin.ingest.scan.TableFormat;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;
import tagjoin.ingest.xlsx.XlsxFormat;
import tagjoin.spec.FileFormat;
import tagjoin.spec.TableSettings;

/** The only switch over the formats that tables come in. */
final class TableFormats {
  private TableFormats() {}

  static TableFormat of(FileFormat format) {
    return switch (format) {
      case CSV, TSV -> new CsvFormat();
      case PARQUET -> new ParquetFormat();
      case ORC -> new OrcFormat();
      case FIXED_WIDTH -> new FixedWidthFormat();
      case JSONL -> new JsonlFormat();
      case XLSX -> new XlsxFormat();
      case ICEBERG -> new IcebergFormat();
    };
  }

  /** Returns the table's format or else the one that recognizes the file. Any other file is CSV. */
  static FileFormat detect(SourceFile file, TableSettings table, Opener opener) throws IOException {
    if (CsvFormat.asReceipt(file, opener).isPresent()) {
      return FileFormat.CSV;
    }
    if (table.format() != null) {
      return table.format();
    }
    for (FileFormat format : FileFormat.Use.TABLE.formats()) {
      if (of(format).recognizes(file, table, opener)) {
        return format;
      }
    }
    return FileFormat.CSV;
  }
}
