package tagjoin.formats.parquet.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.junit.jupiter.api.Test;
import tagjoin.data.bytes.Bytes;

class HybridTest {
  private final Random random = new Random(1);

  private int[] runsOf(int width) {
    return IntStream.range(0, 1 + random.nextInt(30))
        .flatMap(
            run -> {
              int length = 1 + random.nextInt(1 << random.nextInt(10));
              int repeated = (int) (random.nextLong() & ((1L << width) - 1));
              return random.nextBoolean()
                  ? IntStream.generate(() -> repeated).limit(length)
                  : random.longs(length, 0, 1L << width).mapToInt(n -> (int) n);
            })
        .toArray();
  }

  private int[] read(Bytes bytes, int width, int count) throws IOException {
    HybridReader reader = new HybridReader(bytes.array(), 0, bytes.length(), width);
    int[] all = new int[count];
    for (int done = 0; done < count; ) {
      int[] some = new int[Math.min(count - done, 1 + random.nextInt(100))];
      if (reader.skipRepeats(1, some.length)) {
        Arrays.fill(some, 1);
      } else {
        reader.read(some, some.length, 1L << width);
      }
      System.arraycopy(some, 0, all, done, some.length);
      done += some.length;
    }
    return all;
  }

  @Test
  void readsWhatTheLibraryWrites() throws IOException {
    for (int round = 0; round < 330; round++) {
      int[] numbers = runsOf(round % 33);
      Bytes bytes = new Bytes(0);
      try (RunLengthBitPackingHybridEncoder library =
          new RunLengthBitPackingHybridEncoder(
              round % 33, 64, 1 << 20, new HeapByteBufferAllocator())) {
        for (int number : numbers) {
          library.writeInt(number);
        }
        library.toBytes().writeAllTo(bytes.asStream());
      }
      assertThat(read(bytes, round % 33, numbers.length)).isEqualTo(numbers);
    }
  }

  @Test
  void writesWhatTheLibraryReads() throws IOException {
    for (int round = 0; round < 320; round++) {
      int width = 1 + round % 32;
      int[] numbers = runsOf(width);
      Bytes bytes = new Bytes(0);
      HybridWriter.write(numbers, numbers.length, width, bytes);
      ByteArrayInputStream in = new ByteArrayInputStream(bytes.array(), 0, bytes.length());
      RunLengthBitPackingHybridDecoder library = new RunLengthBitPackingHybridDecoder(width, in);
      int[] read = new int[numbers.length];
      for (int i = 0; i < read.length; i++) {
        read[i] = library.readInt();
      }
      assertThat(read).isEqualTo(numbers);
      assertThat(in.available()).isZero();
    }
  }

  @Test
  void anyBytesGiveNumbersOrARefusal() {
    int refused = 0;
    for (int round = 0; round < 20_000; round++) {
      byte[] noise = new byte[random.nextInt(40)];
      random.nextBytes(noise);
      Bytes bytes = new Bytes(noise.length);
      bytes.add(noise);
      try {
        read(bytes, random.nextInt(36) - 1, random.nextInt(200));
      } catch (IOException expected) {
        refused++;
      }
    }
    assertThat(refused).isBetween(1000, 19_000);
  }

  @Test
  void numberAtTheLimitIsRefusedWhetherPackedOrRepeated() throws IOException {
    for (int[] numbers : new int[][] {{0, 5, 1}, {5, 5, 5}}) {
      Bytes bytes = new Bytes();
      HybridWriter.write(numbers, 3, 3, bytes);
      new HybridReader(bytes.array(), 0, bytes.length(), 3).read(new int[3], 3, 6);
      assertThatThrownBy(
              () -> new HybridReader(bytes.array(), 0, bytes.length(), 3).read(new int[3], 3, 5))
          .hasMessage("a value is not in its dictionary");
    }
  }
}
