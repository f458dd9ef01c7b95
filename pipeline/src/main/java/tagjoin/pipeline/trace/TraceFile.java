package tagjoin.pipeline.trace;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.EnumNames;
import tagjoin.data.row.RowSink;
import tagjoin.data.type.Column;
import tagjoin.formats.output.PartFormats;
import tagjoin.formats.part.RowSearch;
import tagjoin.formats.receipt.ReceiptFormat;
import tagjoin.runtime.task.InputItem;
import tagjoin.spec.PartSettings;
import tagjoin.storage.StoredFile;

/**
 * A part or a receipt that a trace searches.
 *
 * @param number its place among all such files
 * @param table for a receipt, the table that its folder is named after
 * @param parts how a part is written; null for a receipt
 * @param receipts how a receipt is written
 */
record TraceFile(
    int number,
    String night,
    Fate fate,
    String table,
    Path folder,
    StoredFile stored,
    List<String> header,
    @Nullable PartSettings parts,
    ReceiptFormat receipts)
    implements InputItem {

  /** What became of the rows in a file. */
  enum Fate {
    REJECTED,
    DROPPED,
    OPEN,
    UNMATCHED,
    DIFFERENT,
    PUBLISHED;

    @Override
    public String toString() {
      return EnumNames.of(this);
    }
  }

  @Override
  public Path file() {
    return stored.in(folder);
  }

  @Override
  public long bytes() {
    return stored.bytes();
  }

  void search(FileSystem fs, RowSearch search, RowSink rows) throws IOException {
    if (parts != null) {
      PartFormats.of(parts, header.stream().map(Column::string).toList(), fs.getConf())
          .search(fs, file(), search, rows);
      return;
    }
    try (InputStream in = fs.open(file())) {
      receipts.readRows(in, search.matchesTo(rows));
    }
  }
}
