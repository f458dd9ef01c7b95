package tagjoin.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AlignedOutputTest {
  @Test
  void writesWholePiecesAndEverythingOnFlushOrClose(@TempDir Path folder) throws IOException {
    Random random = new Random(1);
    byte[] all = new byte[3 << 20];
    random.nextBytes(all);
    Path file = folder.resolve("file");
    try (OutputStream out = new AlignedOutput(file.toFile())) {
      out.write(all, 0, 100);
      out.flush();
      assertThat(Files.size(file)).isEqualTo(100);
      for (int at = 100; at < all.length - 1; ) {
        int length = Math.min(all.length - at - 1, 1 + random.nextInt(1 << random.nextInt(20)));
        out.write(all, at, length - 1);
        out.write(all[at + length - 1]);
        at += length;
        assertThat(Files.size(file)).isEqualTo(Math.max(100, at >> 17 << 17));
      }
    }
    assertThat(Files.readAllBytes(file)).isEqualTo(Arrays.copyOf(all, all.length - 1));
  }
}
