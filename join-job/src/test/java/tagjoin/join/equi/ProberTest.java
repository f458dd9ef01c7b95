package tagjoin.join.equi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.data.row.ResultWriter;
import tagjoin.data.row.Row;
import tagjoin.join.Rig;
import tagjoin.join.operator.Emitter;
import tagjoin.join.operator.HotKeys;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.JoinSinks;
import tagjoin.join.operator.TaskContext;
import tagjoin.runtime.task.SharedCounts;
import tagjoin.spec.Side;
import tagjoin.spec.Strategy;

class ProberTest {
  @TempDir Path scratch;
  private final RightTable table = new RightTable(row -> row);
  private long written;

  private Prober prober(JoinSettings settings, int rightRows, SharedCounts counts)
      throws IOException {
    table
        .hashing(settings.step().right(), (row, status, key, hash) -> table.add(key, hash, row))
        .accept(
            Rig.block(
                Stream.concat(
                        Stream.of("other,q"), Collections.nCopies(rightRows, "N/A,p").stream())
                    .toList()));
    JoinSinks counting =
        new JoinSinks() {
          @Override
          public ResultWriter result() {
            return Rig.writer(row -> written++);
          }

          @Override
          public void setAsidePair(Row pair) {
            throw new AssertionError("Nothing is compared");
          }

          @Override
          public void setAside(Side side, Row row) {
            throw new AssertionError("A prober sets nothing aside");
          }
        };
    return new Prober(
        settings,
        table,
        new Emitter(settings.step(), counting),
        new TaskContext(scratch, () -> {}, counts));
  }

  private boolean probe(Prober prober, String key, int times) throws IOException {
    Set<Boolean> found = new HashSet<>();
    table
        .finding(
            Rig.settings("", Strategy.BUCKETED, 1 << 24, 1).step().left(),
            (row, status, own, entry) -> found.add(prober.probe(own, entry, row, true)))
        .accept(Rig.block(Collections.nCopies(times, key + ",a")));
    return found.contains(true);
  }

  @Test
  void marksTheKeysThatItMeets() throws IOException {
    Prober prober = prober(Rig.settings("", Strategy.BUCKETED, 1 << 24, 1), 3, (name, own) -> own);

    assertThat(List.of(probe(prober, "N/A", 2), probe(prober, "unknown", 1)))
        .containsExactly(true, false);
    assertThat(List.of(table.isMatched(table.entry(0)), table.isMatched(table.entry(1))))
        .containsExactly(false, true);
    assertThat(written).isEqualTo(6);
  }

  @Test
  void heavyKeyWaitsUntilItIsKnownToBeNoRunaway() throws IOException {
    Prober prober =
        prober(Rig.settings("", Strategy.BUCKETED, 1 << 24, 1), 2000, (name, own) -> own);

    probe(prober, "N/A", 5);
    assertThat(written).isZero();
    prober.release();
    assertThat(written).isEqualTo(10_000);
  }

  @Test
  void runawayStopsAtTheFirstRowPastTheLimit() throws IOException {
    Prober prober =
        prober(Rig.settings("", Strategy.BUCKETED, 1 << 24, 1), 2000, (name, own) -> own);
    probe(prober, "N/A", 5000);

    assertThatThrownBy(() -> probe(prober, "N/A", 1)).hasMessageContaining("5,001 rows in l");
    assertThat(written).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "BROADCAST, LEFT, '6,000 rows in l'",
    "BUCKETED, LEFT, '6,000 rows in l'",
    "BUCKETED, RIGHT, '7,000 in r'"
  })
  void runawayThatTasksShareStopsBeforeThisOneWrites(Strategy strategy, Side spread, String total)
      throws IOException {
    HotKeys.HotKey hot = Rig.hot(strategy == Strategy.BROADCAST ? "none" : "N/A", spread);
    Prober prober =
        prober(
            Rig.settings("", strategy, 1 << 24, 8, hot),
            2000,
            (name, own) -> own + (spread == Side.LEFT ? 4000 : 5000));
    probe(prober, "N/A", 2000);

    assertThatThrownBy(prober::release).hasMessageContaining(total);
    assertThat(written).isZero();
  }
}
