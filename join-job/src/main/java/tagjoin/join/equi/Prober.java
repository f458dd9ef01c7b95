package tagjoin.join.equi;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.LongStream;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Row;
import tagjoin.formats.block.RowSpool;
import tagjoin.join.compare.PairClassifier;
import tagjoin.join.operator.Emitter;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.TaskContext;
import tagjoin.plan.FanOutLimit;
import tagjoin.plan.JoinStep;
import tagjoin.plan.compare.RepeatedKey;

/**
 * Matches left rows against the right rows in memory, and marks the keys that match. Left rows
 * whose key has very many right rows are held back and counted first, so that a key over the {@link
 * FanOutLimit} fails before its pairs are written.
 */
final class Prober {
  private final JoinStep step;
  private final Origins origins;
  private final RightTable table;
  private final Emitter emitter;
  private final boolean guarded;
  private final boolean writesPairs;
  private final int mostRightRows;
  private final Row right = new Row();
  private final FanOutGuard guard;
  private final RowSpool heldBack;
  private final Set<Integer> heldEntries = new HashSet<>();

  Prober(JoinSettings settings, RightTable table, Emitter emitter, TaskContext task) {
    this.step = settings.step();
    this.origins = settings.origins();
    this.table = table;
    this.emitter = emitter;
    this.writesPairs = step.type().writesPairs();
    // Under "repeats: cancel", the first repeat ends this join, and rules take over.
    this.mostRightRows = step.spec().cancelsRepeats() ? 1 : RepeatedKey.RIGHT_ROWS;
    this.guarded = FanOutLimit.appliesTo(step.spec());
    this.guard = new FanOutGuard(settings, task.counts());
    this.heldBack = new RowSpool(task.scratch());
  }

  /**
   * Emits the matches of {@code left}, and returns whether it has any. {@code firstTime} says that
   * no earlier round matched it.
   */
  boolean probe(Row key, int entry, Row left, boolean firstTime) throws IOException {
    if (entry == KeyTable.ABSENT) {
      return false;
    }
    if (step.compare() != null && table.rows(entry) > mostRightRows) {
      throw PairClassifier.repeatedKey(step, origins, key, originsOf(entry));
    }
    if (guarded && table.rows(entry) > FanOutLimit.RIGHT_ROWS) {
      holdBack(key, left, entry);
    } else {
      write(left, entry, firstTime);
    }
    table.markMatched(entry);
    return true;
  }

  private void write(Row left, int entry, boolean firstTime) throws IOException {
    if (writesPairs) {
      emitter.matched(left);
      for (int at = table.firstRow(entry); RightTable.isRow(at); at = table.nextRow(at)) {
        emitter.partner(left, table.partner(at, right));
      }
    } else if (firstTime) {
      emitter.matched(left);
    }
  }

  private LongStream originsOf(int entry) {
    LongStream.Builder all = LongStream.builder();
    for (int at = table.firstRow(entry); RightTable.isRow(at); at = table.nextRow(at)) {
      all.add(table.row(at, new Row()).origin());
    }
    return all.build();
  }

  private void holdBack(Row key, Row left, int entry) throws IOException {
    if (heldEntries.add(entry)) {
      guard.startRound(
          key, table.rows(entry), table.row(table.firstRow(entry), new Row()).origin());
    }
    guard.addLeft(key, left.origin());
    heldBack.add(emitter.whole(left));
  }

  /** Writes what was held back. Call it after the last left row and before the table changes. */
  void release() throws IOException {
    if (!heldBack.isEmpty()) {
      guard.checkWithOtherTasks();
      heldBack.replay(
          table.finding(step.left(), (left, status, key, entry) -> write(left, entry, true)));
      heldBack.clear();
      heldEntries.clear();
    }
  }

  void endGroup() {
    guard.endGroup();
  }
}
