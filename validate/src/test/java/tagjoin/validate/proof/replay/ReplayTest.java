package tagjoin.validate.proof.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static tagjoin.validate.Fixtures.block;
import static tagjoin.validate.Fixtures.join;
import static tagjoin.validate.Fixtures.line;
import static tagjoin.validate.Fixtures.row;
import static tagjoin.validate.Fixtures.rows;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.plan.JoinStep;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.RowSum;
import tagjoin.validate.proof.KeyAggregate;

class ReplayTest {

  private final List<String> joined = new ArrayList<>();
  private final Map<String, Long> counted = new HashMap<>();
  private final RowSum made = new RowSum();

  /** Counts left rows by key, whether they come one by one or as an aggregate. */
  private final RowCounter counter =
      new RowCounter() {
        @Override
        public void accept(Bytes block) throws IOException {
          Block.rowsTo(row -> counted.merge(line(row).split(",", -1)[0], 1L, Long::sum))
              .accept(block);
        }

        @Override
        public void accept(Row key, KeyAggregate rows) {
          counted.merge(line(key), rows.rows(), Long::sum);
        }
      };

  private void replay(String type, long memory) throws IOException {
    JoinStep step = join("on: k, type: " + type);
    Bytes right = block(rows("x,p", "x,q", "y,r", "w,s", ",t"));
    ReplayLookupTable table = new ReplayLookupTable(5, right.length());
    table.loader(step).accept(right);
    Replay replay =
        new Replay(
            step, table, memory, () -> counter, made, Block.rowsTo(row -> joined.add(line(row))));
    replay.accept(block(rows("x,1", "y,2", "z,3", ",4", "y,5")));
    if (step.type().keepsUnmatched(Side.RIGHT)) {
      replay.keepRight(row("w,s", 3));
      replay.keepRight(row(",t", 4));
    }
    replay.finish();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          inner | x,1,p x,1,q y,2,r y,5,r
          left  | x,1,p x,1,q y,2,r y,5,r z,3, ,4,
          right | x,1,p x,1,q y,2,r y,5,r w,,s ,,t
          full  | x,1,p x,1,q y,2,r y,5,r z,3, ,4, w,,s ,,t
          semi  | x,1 y,2 y,5
          anti  | z,3 ,4
          """)
  void makesTheRowsOfEachJoinType(String type, String expected) throws IOException {
    replay(type, 1 << 20);

    assertThat(joined).containsExactlyInAnyOrder(expected.split(" ", -1));
    assertThat(made.rows()).isEqualTo(joined.size());
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 1 << 20})
  void countsEveryLeftRowOnceWhetherOrNotTheMatchCountsFit(long memory) throws IOException {
    replay("inner", memory);

    assertThat(counted).isEqualTo(Map.of("x", 1L, "y", 2L, "z", 1L, "", 1L));
  }
}
