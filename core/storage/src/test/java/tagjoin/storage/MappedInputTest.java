package tagjoin.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.common.message.Causes;

class MappedInputTest {
  private static final Path OWN_MAPS = Path.of("/proc/self/maps");

  @TempDir Path folder;

  private static FSDataInputStream open(Path file) throws IOException {
    return RawLocalDisk.with(new Configuration()).open(Storage.local(file));
  }

  private Path fileOf(byte[] bytes) throws IOException {
    return Files.write(folder.resolve("file"), bytes);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, MappedInput.WINDOW_BYTES, 2 * MappedInput.WINDOW_BYTES + 7})
  void givesTheBytesOfTheFileFromAnyPlace(int length) throws IOException {
    Random random = new Random(length);
    byte[] all = new byte[length];
    random.nextBytes(all);

    try (FSDataInputStream in = MappedInput.over(open(fileOf(all)))) {
      assertThat(in.getWrappedStream()).isInstanceOf(MappedInput.class);
      assertThat(in.readAllBytes()).isEqualTo(all);
      assertThat(in.read(new byte[1])).isEqualTo(-1);
      for (int round = 0; round < 300; round++) {
        int edge = random.nextInt(3) * MappedInput.WINDOW_BYTES;
        int from = Math.max(0, Math.min(length, edge - 8 + random.nextInt(16)));
        int to = Math.min(length, from + random.nextInt(16));
        in.seek(from);

        assertThat(in.readNBytes(to - from)).isEqualTo(Arrays.copyOfRange(all, from, to));
        assertThat(in.getPos()).isEqualTo(to);
        assertThat(in.available()).isEqualTo(length - to);
        assertThat(in.read()).isEqualTo(to == length ? -1 : Byte.toUnsignedInt(all[to]));
      }
    }
  }

  @Test
  void holdsOneWindowAndNothingOnceItIsClosed() throws IOException {
    assumeTrue(Files.exists(OWN_MAPS));
    Path file = fileOf(new byte[3 * MappedInput.WINDOW_BYTES]).toRealPath();
    FSDataInputStream opened = open(file);
    FSDataInputStream in = MappedInput.over(opened);

    in.skipNBytes(2L * MappedInput.WINDOW_BYTES + 1);
    assertThat(Files.readString(OWN_MAPS)).containsOnlyOnce(file.toString());

    in.close();
    assertThat(Files.readString(OWN_MAPS)).doesNotContain(file.toString());
    assertThatThrownBy(in::read).isInstanceOf(ClosedChannelException.class);
    assertThatThrownBy(opened::read).isInstanceOf(IOException.class);
  }

  @Test
  void fileOnAMountThatCannotMapIsReadAsItIs() throws IOException {
    Path file = Path.of("/sys/devices/system/cpu/online");
    assumeTrue(Files.isReadable(file));
    FSDataInputStream opened = open(file);

    try (FSDataInputStream in = MappedInput.over(opened)) {
      assertThat(in).isSameAs(opened);
      assertThat((char) in.read()).isEqualTo(Files.readString(file).charAt(0));
    }
  }

  @Test
  void interruptIsNotTakenForAMountThatCannotMap() throws IOException {
    FSDataInputStream opened = open(fileOf(new byte[1]));
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> MappedInput.over(opened)).isInstanceOf(InterruptedIOException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void fileThatIsCutShortWhileItIsMappedGetsAPlainMessage() throws IOException {
    Path file = fileOf(new byte[MappedInput.WINDOW_BYTES]);
    try (FSDataInputStream in = MappedInput.over(open(file))) {
      Files.write(file, new byte[0]);
      // Java raises the error at some later point, so a thread of its own reads until then.
      FutureTask<Void> reading =
          new FutureTask<>(
              () -> {
                while (!Thread.currentThread().isInterrupted()) {
                  in.readFully(0, new byte[1 << 16]);
                }
                return null;
              });
      new Thread(reading).start();
      try {
        assertThatThrownBy(() -> reading.get(1, TimeUnit.MINUTES))
            .extracting(Causes::describe)
            .asString()
            .contains("work folder could not be read");
      } finally {
        reading.cancel(true);
      }
    }
  }
}
