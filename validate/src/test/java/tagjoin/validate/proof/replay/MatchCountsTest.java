package tagjoin.validate.proof.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Row;
import tagjoin.validate.proof.KeyAggregate;

class MatchCountsTest {
  @Test
  void aggregatesHaveEachKeysRowsAndFirstTwoOrigins() throws IOException {
    KeyTable keys = new KeyTable(0);
    IntStream.range(0, 100)
        .mapToObj(key -> Row.of(List.of("" + key)))
        .forEach(key -> keys.add(key, key.hash()));
    KeyTable sent = new KeyTable(KeyAggregate.NUMBERS);
    MatchCounts counts = new MatchCounts(keys);
    Map<String, List<Long>> origins = new HashMap<>();
    Random random = new Random(1);
    for (int row = 0; row < 3000; row++) {
      int index = random.nextInt(90);
      long origin = random.nextLong(1L << 50);
      counts.add(index, origin);
      origins.computeIfAbsent("" + index, unseen -> new ArrayList<>()).add(origin);
    }
    counts.sendTo((key, aggregate) -> aggregate.addTo(sent, sent.add(key, key.hash()), 0));

    assertThat(sent.size()).isEqualTo(90);
    for (int i = 0; i < sent.size(); i++) {
      List<Long> own =
          origins.get(sent.key(sent.entry(i), new Row()).values().get(0)).stream()
              .sorted()
              .toList();
      KeyAggregate aggregate = new KeyAggregate().load(sent, sent.entry(i), 0);
      assertThat(List.of(aggregate.rows(), aggregate.first(), aggregate.second()))
          .containsExactly((long) own.size(), own.get(0), own.get(1));
    }
  }
}
