package tagjoin.formats.parquet.write;

import java.io.IOException;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.SizeStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.statistics.geospatial.GeospatialStatistics;

/**
 * Drops the statistics of a page with a NaN, which leaves its whole chunk without bounds or an
 * index. parquet-java's bounds leave NaN out, so a reader that sorts it above every number would
 * skip its row when asked for {@code x > 100}.
 */
record NanUnbounded(PageWriter pages) implements PageWriter {
  @Override
  public void writePage(
      BytesInput bytes,
      int values,
      int rows,
      Statistics<?> statistics,
      SizeStatistics sizes,
      GeospatialStatistics shapes,
      Encoding repetitions,
      Encoding definitions,
      Encoding encoding)
      throws IOException {
    Statistics<?> kept =
        statistics.getNanCount() > 0
            ? Statistics.getBuilderForReading(statistics.type()).build()
            : statistics;
    pages.writePage(bytes, values, rows, kept, sizes, shapes, repetitions, definitions, encoding);
  }

  @Override
  public void writePage(
      BytesInput bytes,
      int values,
      int rows,
      Statistics<?> statistics,
      Encoding repetitions,
      Encoding definitions,
      Encoding encoding) {
    throw notCalled();
  }

  @Override
  @SuppressWarnings("deprecation")
  public void writePage(
      BytesInput bytes,
      int values,
      Statistics<?> statistics,
      Encoding repetitions,
      Encoding definitions,
      Encoding encoding) {
    throw notCalled();
  }

  @Override
  public void writePageV2(
      int rows,
      int nulls,
      int values,
      BytesInput repetitions,
      BytesInput definitions,
      Encoding encoding,
      BytesInput bytes,
      Statistics<?> statistics) {
    throw notCalled();
  }

  private static UnsupportedOperationException notCalled() {
    return new UnsupportedOperationException("Pages are of the first version, with all statistics");
  }

  @Override
  public void writeDictionaryPage(DictionaryPage page) throws IOException {
    pages.writeDictionaryPage(page);
  }

  @Override
  public long getMemSize() {
    return pages.getMemSize();
  }

  @Override
  public long allocatedSize() {
    return pages.allocatedSize();
  }

  @Override
  public String memUsageString(String prefix) {
    return pages.memUsageString(prefix);
  }
}
