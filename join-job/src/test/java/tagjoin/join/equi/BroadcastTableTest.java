package tagjoin.join.equi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Row;
import tagjoin.join.Rig;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.SideFile;
import tagjoin.runtime.task.RowFile;
import tagjoin.spec.Side;
import tagjoin.spec.Strategy;

class BroadcastTableTest {
  /** Enough for the table to be prefetched. */
  private static final int ROWS = 150_000;

  /** Each row's value is its number. */
  private static BroadcastTable tableOf(List<String> keys) throws IOException {
    Bytes block =
        Rig.block(IntStream.range(0, ROWS).mapToObj(row -> keys.get(row) + "," + row).toList());
    JoinSettings join = Rig.settings("", Strategy.BROADCAST, 1 << 24, 1);
    SideFile file =
        new SideFile(Side.RIGHT, false, new RowFile(new Path("file:/right"), block.length()));
    return new BroadcastTable(
        new JoinSettings(
            join.step(),
            join.strategy(),
            join.origins(),
            join.resources(),
            1,
            1,
            1,
            List.of(),
            ROWS,
            block.length(),
            List.of(file)),
        (path, bytes, blocks) -> blocks.accept(block));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 40_000, 1_000_000})
  void eachKeyHasItsRowsNewestFirstAndTheyAreMetTogether(int distinct) throws IOException {
    Random random = new Random(distinct);
    List<String> keys =
        IntStream.range(0, ROWS)
            .mapToObj(row -> row % 10 == 3 ? "" : "k" + random.nextInt(distinct))
            .toList();
    BroadcastTable broadcast = tableOf(keys);
    RightTable table = broadcast.table();

    Map<String, List<Integer>> found = new HashMap<>();
    for (int i = 0; i < table.keyCount(); i++) {
      int entry = table.entry(i);
      String key = table.key(entry, new Row()).values().get(0);
      List<Integer> rows = new ArrayList<>();
      for (int at = table.firstRow(entry); RightTable.isRow(at); at = table.nextRow(at)) {
        rows.add(Integer.valueOf(table.row(at, new Row()).values().get(0)));
      }
      assertThat(table.rows(entry)).isEqualTo(rows.size());
      assertThat(found.put(key, rows)).isNull();
      if (key.endsWith("1")) {
        table.markMatched(entry);
      }
    }

    assertThat(found)
        .isEqualTo(
            IntStream.iterate(ROWS - 1, row -> row >= 0, row -> row - 1)
                .boxed()
                .filter(row -> !keys.get(row).isEmpty())
                .collect(Collectors.groupingBy(keys::get)));
    assertThat(broadcast.matchedRows().stream().toArray())
        .isEqualTo(IntStream.range(0, ROWS).filter(row -> keys.get(row).endsWith("1")).toArray());
  }
}
