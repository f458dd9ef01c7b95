package tagjoin.formats.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPageV1;
import org.junit.jupiter.api.Test;
import tagjoin.data.bytes.Bytes;

class PageLayoutTest {
  @Test
  @SuppressWarnings("deprecation")
  void levelsOfTheFirstWritersRunFromTheHighestBitDown() throws IOException {
    DataPageV1 page =
        new DataPageV1(
            BytesInput.from(new byte[] {(byte) 0b1011_0000, 0b0100_0000, 42}),
            10,
            3,
            null,
            Encoding.BIT_PACKED,
            Encoding.BIT_PACKED,
            Encoding.PLAIN);
    PageLayout layout = PageLayout.of(page, 1, new Bytes());
    int[] levels = new int[10];
    layout.levels().read(levels, 10, 2);

    assertThat(levels).containsExactly(1, 0, 1, 1, 0, 0, 0, 0, 0, 1);
    assertThat(layout.valuesStart()).isEqualTo(2);
  }
}
