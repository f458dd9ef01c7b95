package tagjoin.formats.parquet.write;

import org.apache.parquet.column.statistics.Statistics;
import tagjoin.data.bytes.Bytes;
import tagjoin.formats.parquet.page.ColumnCells;

/** Encodes the cells of one type, none of them null, and keeps each page's least and greatest. */
interface ValueEncoder {
  /**
   * Puts the cells' dictionary ids in {@code ids} from {@code at}. A new value gets the next id.
   */
  void addIds(ColumnCells cells, int count, int[] ids, int at);

  void addPlain(ColumnCells cells, int count, Bytes page);

  Dictionary dictionary();

  /**
   * Adds the least and greatest value of a page to its statistics, and starts the next page. The
   * page must have a value. Returns the statistics to write.
   */
  Statistics<?> endPage(Statistics<?> statistics);
}
