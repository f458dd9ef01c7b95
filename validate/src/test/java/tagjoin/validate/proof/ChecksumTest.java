package tagjoin.validate.proof;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import tagjoin.core.key.KeyTable;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Row;

class ChecksumTest {
  private static final long PRIME = (1L << 61) - 1;

  @Test
  void arithmeticAgreesWithBigIntegers() {
    long[] values =
        LongStream.concat(LongStream.of(0, 1, PRIME - 1), new Random(1).longs(200, 0, PRIME))
            .toArray();
    for (long a : values) {
      for (long b : values) {
        assertThat(Checksum.add(a, b)).isEqualTo((a + b) % PRIME);
        assertThat(Checksum.multiply(a, b))
            .isEqualTo(
                BigInteger.valueOf(a)
                    .multiply(BigInteger.valueOf(b))
                    .mod(BigInteger.valueOf(PRIME))
                    .longValue());
      }
    }
  }

  @Test
  void talliesAddUpInAnyOrderThroughABlockAndKeepTheFirstTwoRows() {
    Row key = Row.of(List.of("k"));
    KeyTable table = new KeyTable(Tally.NUMBERS);
    int entry = table.add(key, key.hash());
    for (long origin : new long[] {7, 3, 9, 5}) {
      new Tally().ofOneRow(origin, PRIME - 1, origin).addTo(table, entry, 0);
    }
    Bytes block = new Bytes();
    new Tally().load(table, entry, 0).write(key, block);
    Tally read = new Tally();
    read.read(block.array(), 0, key);

    assertThat(List.of(read.rows(), read.sum(), read.aloneSum(), read.first(), read.second()))
        .containsExactly(4L, 24L, PRIME - 4, 3L, 5L);
    assertThat(key.values()).containsExactly("k");
  }
}
