package tagjoin.join.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tagjoin.data.row.Block;
import tagjoin.join.Rig;
import tagjoin.runtime.shuffle.TaggedKey;
import tagjoin.spec.Side;
import tagjoin.spec.Strategy;

class RouterTest {
  private static final int REDUCERS = 4;

  /** The reducers that each row was sent to. */
  private static Map<String, List<Integer>> route(
      Strategy strategy, List<String> left, List<String> right) throws IOException {
    Map<String, List<Integer>> sent = new HashMap<>();
    Router router =
        new Router(
            Rig.settings("", strategy, 1 << 24, REDUCERS, Rig.hot("hot", Side.LEFT)),
            (key, block) ->
                Block.rowsTo(
                        row -> {
                          assertThat(key.tag())
                              .isEqualTo(
                                  row.values().get(1).startsWith("v")
                                      ? Router.LEFT_TAG
                                      : Router.RIGHT_TAG);
                          sent.computeIfAbsent(
                                  String.join(",", row.values()), unseen -> new ArrayList<>())
                              .add(new TaggedKey.ByPartition().getPartition(key, block, REDUCERS));
                        })
                    .accept(block));
    Block.rowsTo(router.rowsOf(Side.RIGHT, false)).accept(Rig.block(right));
    Block.rowsTo(router.rowsOf(Side.LEFT, false)).accept(Rig.block(left));
    router.flush();
    return sent;
  }

  @ParameterizedTest
  @EnumSource(names = {"REPARTITION", "BUCKETED"})
  void equalKeysMeetAtOneReducer(Strategy strategy) throws IOException {
    Map<String, List<Integer>> sent =
        route(
            strategy,
            IntStream.range(0, 100).mapToObj(k -> " " + k + ",v").toList(),
            IntStream.range(0, 100).mapToObj(k -> k + ",w").toList());

    for (int k = 0; k < 100; k++) {
      assertThat(sent.get(" " + k + ",v")).hasSize(1).isEqualTo(sent.get(k + ",w"));
    }
    assertThat(sent.values().stream().distinct()).hasSize(REDUCERS);
  }

  @ParameterizedTest
  @EnumSource(names = {"REPARTITION", "BUCKETED"})
  void hotAndNullKeysTakeTurnsAndTheOtherSideIsCopiedToAll(Strategy strategy) throws IOException {
    Map<String, List<Integer>> sent =
        route(
            strategy,
            Stream.of("hot,v", ",v").flatMap(row -> Collections.nCopies(8, row).stream()).toList(),
            List.of("hot,w"));

    assertThat(sent.get("hot,v")).containsExactlyInAnyOrder(0, 0, 1, 1, 2, 2, 3, 3);
    assertThat(sent.get(",v")).containsExactlyInAnyOrder(0, 0, 1, 1, 2, 2, 3, 3);
    assertThat(sent.get("hot,w")).containsExactlyInAnyOrder(0, 1, 2, 3);
  }
}
