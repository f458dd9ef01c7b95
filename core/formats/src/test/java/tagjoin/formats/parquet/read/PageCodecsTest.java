package tagjoin.formats.parquet.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.xerial.snappy.Snappy;

class PageCodecsTest {
  private final CompressionCodecFactory.BytesInputDecompressor snappy =
      new PageCodecs(new Configuration(false)).getDecompressor(CompressionCodecName.SNAPPY);

  @Test
  void unpacksAPageOnlyIfItHasTheSizeThatItsHeaderSays() throws IOException {
    byte[] page = "abc".repeat(1000).getBytes(UTF_8);
    BytesInput stored = BytesInput.from(Snappy.compress(page));

    assertThat(snappy.decompress(stored, page.length).toInputStream().readAllBytes())
        .isEqualTo(page);
    for (int size : new int[] {-1, 10, page.length + 1}) {
      assertThatThrownBy(() -> snappy.decompress(stored, size))
          .hasMessageContaining("not of the size");
    }
  }
}
