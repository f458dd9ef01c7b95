package tagjoin.join.equi;

import java.io.IOException;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Row;
import tagjoin.join.operator.HotKeys;
import tagjoin.join.operator.JoinSettings;
import tagjoin.plan.FanOutLimit;
import tagjoin.runtime.task.SharedCounts;
import tagjoin.spec.Side;
import tagjoin.spec.Strategy;

/**
 * Counts the rows of keys that have very many right rows, and fails the task before it writes a key
 * that is over the {@link FanOutLimit}. Where tasks share a key's rows, they add up their counts
 * first.
 */
final class FanOutGuard {
  // The fields of a key's entry.
  private static final int LEFT_ROWS = 0;
  private static final int RIGHT_ROWS = 1;
  private static final int A_LEFT_ORIGIN = 2;
  private static final int A_RIGHT_ORIGIN = 3;

  private final JoinSettings settings;
  private final HotKeys hotKeys;
  private final SharedCounts counts;
  private final KeyTable keys = new KeyTable(4);
  private final Row view = new Row();

  FanOutGuard(JoinSettings settings, SharedCounts counts) {
    this.settings = settings;
    this.hotKeys = new HotKeys(settings.hotKeys());
    this.counts = counts;
  }

  /** Starts a round for a key. Each round brings new right rows, and the same left rows again. */
  void startRound(Row key, long rightRows, long rightOrigin) {
    int entry = keys.add(key, key.hash());
    keys.increase(entry, RIGHT_ROWS, rightRows);
    keys.set(entry, LEFT_ROWS, 0);
    keys.set(entry, A_RIGHT_ORIGIN, rightOrigin);
  }

  void addLeft(Row key, long origin) {
    int entry = keys.find(key, key.hash());
    keys.set(entry, A_LEFT_ORIGIN, origin);
    check(entry, keys.increase(entry, LEFT_ROWS, 1), keys.get(entry, RIGHT_ROWS));
  }

  /**
   * Adds up the counts of all tasks. Call it after the last left row of a round, and before any of
   * them is written.
   */
  void checkWithOtherTasks() throws IOException {
    for (int i = 0; i < keys.size() && settings.tasksPerKey() > 1; i++) {
      int entry = keys.entry(i);
      Row key = keys.key(entry, view);
      long left = keys.get(entry, LEFT_ROWS);
      long right = keys.get(entry, RIGHT_ROWS);
      if (!FanOutLimit.isOverShare(left, right, settings.tasksPerKey())) {
        continue;
      }
      if (settings.strategy() == Strategy.BROADCAST || hotKeys.isSpread(Side.LEFT, key)) {
        check(entry, counts.addUp(key.hash(), left), right);
      } else if (hotKeys.isSpread(Side.RIGHT, key)) {
        check(entry, left, counts.addUp(key.hash(), right));
      }
    }
  }

  void endGroup() {
    keys.clear();
  }

  private void check(int entry, long leftRows, long rightRows) {
    if (FanOutLimit.is(leftRows, rightRows)) {
      throw new TagjoinException(
          ExitCode.UNFIT_DATA,
          FanOutLimit.explain(
              settings.step(),
              keys.key(entry, view).values(),
              leftRows,
              rightRows,
              settings.origins().placeOf(keys.get(entry, A_LEFT_ORIGIN)),
              settings.origins().placeOf(keys.get(entry, A_RIGHT_ORIGIN))));
    }
  }
}
