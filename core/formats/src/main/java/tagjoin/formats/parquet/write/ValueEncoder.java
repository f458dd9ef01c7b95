package tagjoin.formats.parquet.write;

import org.apache.parquet.column.statistics.Statistics;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.column.ColumnCells;
import tagjoin.data.row.Row;

/** Encodes the cells of one type, none of them null, and keeps each page's least and greatest. */
interface ValueEncoder {
  /** The cell in the spelling that all equal values share. It is valid until the next call. */
  default Row respell(Row cell) {
    return cell;
  }

  /** Counts the cells among the page's least and greatest, where the page stores only their ids. */
  void addToBounds(ColumnCells cells, int count);

  /** Adds the cells to a page in the encoding PLAIN, and to its bounds. */
  void addPlain(ColumnCells cells, int count, Bytes page);

  /**
   * Adds the least and greatest value of a page to its statistics, and starts the next page. The
   * page must have a value. Returns the statistics to write.
   */
  Statistics<?> endPage(Statistics<?> statistics);
}
