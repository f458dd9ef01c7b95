package tagjoin.formats.parquet.read;

import java.io.IOException;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.formats.parquet.page.HybridReader;

/**
 * Where the parts of a page lie, in either version of the format.
 *
 * @param levels says which values are null; null if none can be
 */
record PageLayout(@Nullable HybridReader levels, Encoding encoding, int valuesStart) {
  /** Unpacks the page into {@code bytes}. */
  static PageLayout of(DataPage page, int highestLevel, Bytes bytes) throws IOException {
    int width = BytesUtils.getWidthFromMaxInt(highestLevel);
    boolean nullable = width > 0;
    if (page instanceof DataPageV2 second) {
      int levelsEnd = append(second.getDefinitionLevels(), bytes).length();
      append(second.getData(), bytes);
      return new PageLayout(
          nullable ? new HybridReader(bytes.array(), 0, levelsEnd, width) : null,
          second.getDataEncoding(),
          levelsEnd);
    }
    DataPageV1 first = (DataPageV1) page;
    append(first.getBytes(), bytes);
    if (!nullable) {
      return new PageLayout(null, first.getValueEncoding(), 0);
    }
    if (first.getDlEncoding() != Encoding.RLE) {
      return withOldLevels(first, width, bytes);
    }
    int length = Swar.intAt(bytes.array(), 0);
    if (length < 0 || length > bytes.length() - Integer.BYTES) {
      throw HybridReader.cutShort();
    }
    int levelsEnd = Integer.BYTES + length;
    return new PageLayout(
        new HybridReader(bytes.array(), Integer.BYTES, levelsEnd, width),
        first.getValueEncoding(),
        levelsEnd);
  }

  /**
   * The first writers stored one bit for each value, from the highest down. They become one packed
   * run.
   */
  @SuppressWarnings("deprecation") // Old files have it.
  private static PageLayout withOldLevels(DataPageV1 page, int width, Bytes bytes)
      throws IOException {
    if (page.getDlEncoding() != Encoding.BIT_PACKED || width > 1) {
      throw new IOException("a page has an encoding for its nulls that cannot be read here");
    }
    int groups = (page.getValueCount() + 7) >>> 3;
    if (groups > bytes.length()) {
      throw HybridReader.cutShort();
    }
    Bytes run = append(BytesInput.fromUnsignedVarInt(groups << 1 | 1), new Bytes());
    for (int i = 0; i < groups; i++) {
      run.add(Integer.reverse(bytes.array()[i]) >>> 24);
    }
    return new PageLayout(
        new HybridReader(run.array(), 0, run.length(), 1), page.getValueEncoding(), groups);
  }

  static Bytes append(BytesInput input, Bytes to) throws IOException {
    input.writeAllTo(to.asStream());
    return to;
  }
}
