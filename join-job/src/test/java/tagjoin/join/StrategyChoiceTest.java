package tagjoin.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import tagjoin.runtime.Resources;
import tagjoin.spec.Strategy;

class StrategyChoiceTest {
  private static final long MB = 1 << 20;
  private static final Resources TWO_CORES = new Resources(2, 1000 * MB, null, null);

  private static Strategy choose(Strategy asked, long leftMb, long rightMb, Resources resources) {
    return StrategyChoice.of(
            Rig.settings("type: full, strategy: " + asked, asked, MB, 1).step(),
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
        .hasMessageStartingWith("job: strategy: broadcast needs more memory");
  }
}
