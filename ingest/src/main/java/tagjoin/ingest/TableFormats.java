package tagjoin.ingest;

import java.io.IOException;
import tagjoin.ingest.csv.CsvFormat;
import tagjoin.ingest.jsonl.JsonlFormat;
import tagjoin.ingest.parquet.ParquetFormat;
import tagjoin.ingest.scan.TableFormat;
import tagjoin.ingest.source.MagicBytes;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;
import tagjoin.ingest.text.TextEncoding;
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
      case JSONL -> new JsonlFormat();
      case XLSX -> new XlsxFormat();
    };
  }

  /**
   * Detects a file's format. Magic bytes outrank the extension, since many exports named .xlsx are
   * CSV.
   */
  static FileFormat detect(SourceFile file, TableSettings table, Opener opener) throws IOException {
    byte[] start = opener.start(file);
    if (CsvFormat.asReceipt(file, opener).isPresent()) {
      return FileFormat.CSV;
    }
    if (table.format() != null) {
      return table.format();
    }
    if (MagicBytes.isParquet(start) || file.hasExtension("parquet", "parq", "pq")) {
      return FileFormat.PARQUET;
    }
    // Any other zip has been opened as a folder, unless it lies in one.
    if (MagicBytes.isZip(start) && (file.entry() == null || file.hasExtension("xlsx", "xlsm"))) {
      return FileFormat.XLSX;
    }
    return file.hasExtension("jsonl", "ndjson", "json")
            || (table.columns().isEmpty()
                && MagicBytes.isJsonObject(TextEncoding.unpackedStart(opener, file)))
        ? FileFormat.JSONL
        : FileFormat.CSV;
  }
}
