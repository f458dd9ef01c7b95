package tagjoin.validate.checksum;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Row;
import tagjoin.validate.proof.AggregateBlock;
import tagjoin.validate.proof.KeyAggregate;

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
  void talliesAddUpInAnyOrderThroughABlockAndKeepTheFirstTwoRows() throws IOException {
    Row key = Row.of(List.of("k"));
    KeyTable table = new KeyTable(KeyAggregate.NUMBERS);
    int entry = table.add(key, key.hash());
    for (long origin : new long[] {7, 3, 9, 5}) {
      new KeyAggregate().ofOneRow(origin, 10, origin).withCells(PRIME - 1).addTo(table, entry, 0);
    }
    Bytes block = new Bytes();
    AggregateBlock.add(block, key, new KeyAggregate().ofOneRow(1, Checksum.placed(1, 100), 100));
    AggregateBlock.add(block, key, new KeyAggregate().load(table, entry, 0));
    // The last line that fits the header, the first that does not, and the last chunk.
    long[] origins = {
      Origins.of(3, (1 << 30) - 1), Origins.of(3, 1 << 30), Origins.of(Origins.MAX_SPLITS - 1, 9)
    };
    LongStream.of(origins)
        .forEach(
            origin ->
                AggregateBlock.add(
                    block, key, new KeyAggregate().ofOneRow(2, 6, origin).withCells(5)));
    AggregateBlock.add(
        block, Row.of(List.of("k".repeat(127))), new KeyAggregate().ofOneRow(3, 7, 101));
    List<List<Long>> read = new ArrayList<>();
    new AggregateBlock()
        .read(
            block,
            (k, t) ->
                read.add(
                    List.of(
                        (long) k.length(),
                        t.rows(),
                        t.sum(),
                        t.cellSum(),
                        t.placedSum(),
                        t.first(),
                        t.rows() > 1 ? t.second() : 0)));

    assertThat(read)
        .containsExactly(
            List.of(2L, 1L, 1L, 0L, Checksum.placed(1, 100), 100L, 0L),
            List.of(2L, 4L, 24L, PRIME - 4, 40L, 3L, 5L),
            List.of(2L, 1L, 2L, 5L, 6L, origins[0], 0L),
            List.of(2L, 1L, 2L, 5L, 6L, origins[1], 0L),
            List.of(2L, 1L, 2L, 5L, 6L, origins[2], 0L),
            List.of(128L, 1L, 3L, 0L, 7L, 101L, 0L));
  }

  @Test
  void tallyOfAWholeRowIsOneWhosePlacedSumIsSpeltOut() {
    KeyTable table = new KeyTable(KeyAggregate.NUMBERS);
    Row key = Row.of(List.of("k"));
    int entry = table.add(key, key.hash());
    KeyAggregate whole = new KeyAggregate().ofWholeRow(5, 100);
    Bytes sent = new Bytes();
    Bytes wanted = new Bytes();

    whole.addTo(table, entry, 0);
    AggregateBlock.add(sent, key, whole);
    AggregateBlock.add(wanted, key, new KeyAggregate().ofOneRow(5, Checksum.placed(5, 100), 100));

    assertThat(whole.placedSum()).isEqualTo(Checksum.placed(5, 100));
    assertThat(new KeyAggregate().load(table, entry, 0).placedSum()).isEqualTo(whole.placedSum());
    assertThat(Arrays.copyOf(sent.array(), sent.length()))
        .isEqualTo(Arrays.copyOf(wanted.array(), wanted.length()));
  }
}
