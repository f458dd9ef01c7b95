package tagjoin.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import tagjoin.common.message.Place;
import tagjoin.runtime.Resources;
import tagjoin.spec.JoinChecks;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.JoinType;
import tagjoin.spec.Strategy;

class StrategyChoiceTest {
  private static final long MB = 1 << 20;
  private static final Resources TWO_CORES = new Resources(2, 1000 * MB, null, null);

  private static Strategy choose(Strategy asked, long leftMb, long rightMb, Resources resources) {
    JoinSpec join =
        new JoinSpec(
            "dept",
            JoinType.FULL,
            List.of(),
            asked,
            new JoinChecks(null, null, null, null),
            null,
            null,
            new Place("job.yaml", 7));
    return StrategyChoice.of(
            join,
            leftMb * MB,
            rightMb * 10_000,
            rightMb * MB,
            resources.sharedRowMemory(),
            resources)
        .strategy();
  }

  @Test
  void broadcastsOnlyATableThatFitsAndIsSmallBesideATasksShare() {
    assertThat(choose(Strategy.AUTO, 0, 1, TWO_CORES)).isEqualTo(Strategy.BROADCAST);
    assertThat(choose(Strategy.AUTO, 1000, 50, TWO_CORES)).isEqualTo(Strategy.BROADCAST);
    assertThat(choose(Strategy.AUTO, 60, 50, TWO_CORES)).isEqualTo(Strategy.BUCKETED);
    assertThat(choose(Strategy.AUTO, 10_000, 500, TWO_CORES)).isEqualTo(Strategy.BUCKETED);
  }

  @Test
  void usersChoicesWinUnlessTheyCannotFit() {
    assertThat(choose(Strategy.AUTO, 1000, 1, new Resources(2, 1000 * MB, 8, null)))
        .isEqualTo(Strategy.BUCKETED);
    assertThat(choose(Strategy.REPARTITION, 1000, 1, TWO_CORES)).isEqualTo(Strategy.REPARTITION);
    assertThatThrownBy(() -> choose(Strategy.BROADCAST, 1000, 500, TWO_CORES))
        .hasMessageStartingWith("job.yaml:7: strategy: broadcast cannot fit");
  }
}
