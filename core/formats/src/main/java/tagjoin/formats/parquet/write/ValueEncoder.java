package tagjoin.formats.parquet.write;

import org.apache.parquet.column.statistics.Statistics;
import tagjoin.data.row.Bytes;
import tagjoin.formats.parquet.page.ColumnCells;

/** Encodes the cells of one type, none of them null, and keeps each page's least and greatest. */
interface ValueEncoder {
  /** Puts their ids in {@code ids} from {@code at}. One that is new gets the next id. */
  void addIds(ColumnCells cells, int count, int[] ids, int at);

  void addPlain(ColumnCells cells, int count, Bytes page);

  Dictionary dictionary();

  /** Tells the bounds of a page that has values, and starts the next. */
  void endPage(Statistics<?> bounds);
}
