package tagjoin.formats.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tagjoin.spec.Compression;

class CodecsTest {
  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BZIP2", "ZSTD"})
  void readsSeveralMembersAndThrowsAtEveryCutInsideOne(Compression compression) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (int member = 0; member < 2; member++) {
      try (OutputStream out = Codecs.compress(compression, file)) {
        out.write("k,v\n1,a\n".getBytes(UTF_8));
      }
    }
    byte[] bytes = file.toByteArray();
    assertThat(Codecs.decompress(compression, new ByteArrayInputStream(bytes)).readAllBytes())
        .hasSize(16);

    for (int length = 1; length < bytes.length; length++) {
      InputStream cut = new ByteArrayInputStream(bytes, 0, length);
      if (length != bytes.length / 2) {
        assertThatThrownBy(
                () -> Codecs.decompress(compression, cut).readAllBytes(), "cut at %d", length)
            .isInstanceOf(IOException.class);
      }
    }
  }

  @Test
  void gzipMayEndInZerosButHaveNoneBetweenItsMembers() throws IOException {
    ByteArrayOutputStream member = new ByteArrayOutputStream();
    try (OutputStream out = Codecs.compress(Compression.GZIP, member)) {
      out.write('a');
    }
    byte[] padded = Arrays.copyOf(member.toByteArray(), 512);

    assertThat(
            Codecs.decompress(
                Compression.GZIP,
                new ByteArrayInputStream(ArrayUtils.addAll(member.toByteArray(), padded))))
        .hasContent("aa");
    assertThatThrownBy(
            () ->
                Codecs.decompress(
                        Compression.GZIP,
                        new ByteArrayInputStream(ArrayUtils.addAll(padded, padded)))
                    .readAllBytes())
        .isInstanceOf(IOException.class);
  }

  @Test
  void zstdMayHaveALongWindow() throws IOException {
    // A frame with a window of 2^30 bytes, and one last block that holds "a" as it is.
    byte[] frame = HexFormat.of().parseHex("28b52ffd" + "00a0" + "090000" + "61");

    assertThat(Codecs.decompress(Compression.ZSTD, new ByteArrayInputStream(frame)))
        .hasContent("a");
  }
}
