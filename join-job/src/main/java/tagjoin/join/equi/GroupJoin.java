package tagjoin.join.equi;

import java.io.IOException;
import java.util.BitSet;
import tagjoin.data.key.KeyReader;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Row;
import tagjoin.formats.block.RowSpool;
import tagjoin.join.operator.Emitter;
import tagjoin.join.operator.HotKeys;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.JoinSinks;
import tagjoin.join.operator.ReduceSideJoin;
import tagjoin.join.operator.TaskContext;
import tagjoin.plan.JoinStep;
import tagjoin.spec.Side;

/**
 * A reducer's hash join. For each group, which is one key or one bucket:
 *
 * <ol>
 *   <li>The right rows fill a {@link RightTable}. Those that do not fit are spilled to disk.
 *   <li>If none was spilled, the left rows probe the table as they stream by.
 *   <li>Otherwise the left rows are spilled too, and are replayed against one tableful of right
 *       rows after another. A left row is unmatched if no round matched it.
 *   <li>After each round, the right rows whose key no left row had are emitted as unmatched.
 * </ol>
 */
final class GroupJoin implements ReduceSideJoin {
  private final TaskContext task;
  private final JoinStep step;
  private final Emitter emitter;
  private final HotKeys hotKeys;
  private final long memory;
  private final RightTable table;
  private final Prober prober;
  private final RowSpool waitingRight;
  private final RowSpool waitingLeft;
  private final BitSet matchedLeft = new BitSet();
  private final Row keyView = new Row();
  private final Row rowView = new Row();
  private int leftNumber;
  private long rowsIn;
  private long spilledRows;

  public GroupJoin(JoinSettings settings, JoinSinks sinks, TaskContext task) {
    this.task = task;
    this.step = settings.step();
    this.emitter = new Emitter(step, sinks);
    this.hotKeys = new HotKeys(settings.hotKeys());
    this.memory = settings.resources().rowMemory();
    this.table = new RightTable(step.rightToKeep());
    this.prober = new Prober(settings, table, emitter, task);
    this.waitingRight = new RowSpool(task.scratch());
    this.waitingLeft = new RowSpool(task.scratch());
  }

  @Override
  public BlockSink right(boolean filtered) {
    return filtered ? block -> {} : table.hashing(step.right(), this::addRight);
  }

  @Override
  public BlockSink left() {
    return table.finding(step.left(), this::addLeft);
  }

  @Override
  public long rowsIn() {
    return rowsIn;
  }

  /** The right rows that did not fit in memory at first. */
  @Override
  public long spilledRows() {
    return spilledRows;
  }

  private void addRight(Row right, KeyReader.Status status, Row key, long hash) throws IOException {
    rowsIn++;
    if (status != KeyReader.Status.PRESENT) {
      emitter.unmatched(Side.RIGHT, right);
    } else if (table.bytesUsed() <= memory) {
      table.add(key, hash, right);
    } else {
      waitingRight.add(right);
      spilledRows++;
    }
  }

  private void addLeft(Row left, KeyReader.Status status, Row key, int entry) throws IOException {
    rowsIn++;
    if (status != KeyReader.Status.PRESENT) {
      emitter.unmatched(Side.LEFT, left);
    } else if (!waitingRight.isEmpty()) {
      waitingLeft.add(left);
    } else if (!prober.probe(key, entry, left, true)) {
      leftHasNoPartner(left, key);
    }
  }

  @Override
  public void endGroup() throws IOException {
    if (waitingRight.isEmpty()) {
      endRound();
    } else {
      joinInRounds();
    }
    prober.endGroup();
  }

  private void joinInRounds() throws IOException {
    waitingRight.replay(
        table.hashing(
            step.right(),
            (right, status, key, hash) -> {
              if (table.bytesUsed() > memory) {
                replayLeftRows(false);
              }
              table.add(key, hash, right);
            }));
    replayLeftRows(true);
    waitingRight.clear();
    waitingLeft.clear();
    matchedLeft.clear();
  }

  private void replayLeftRows(boolean lastRound) throws IOException {
    leftNumber = 0;
    waitingLeft.replay(
        table.finding(
            step.left(),
            (left, status, key, entry) -> {
              task.heartbeat().run();
              boolean firstTime = !matchedLeft.get(leftNumber);
              if (prober.probe(key, entry, left, firstTime)) {
                matchedLeft.set(leftNumber);
              } else if (firstTime && lastRound) {
                leftHasNoPartner(left, key);
              }
              leftNumber++;
            }));
    endRound();
  }

  private void leftHasNoPartner(Row left, Row key) throws IOException {
    if (!hotKeys.isSpread(Side.RIGHT, key)) {
      emitter.unmatched(Side.LEFT, left);
    }
  }

  private void endRound() throws IOException {
    prober.release();
    for (int i = 0; i < table.keyCount(); i++) {
      int entry = table.entry(i);
      if (!table.isMatched(entry) && !hotKeys.isSpread(Side.LEFT, table.key(entry, keyView))) {
        for (int at = table.firstRow(entry); RightTable.isRow(at); at = table.nextRow(at)) {
          emitter.unmatched(Side.RIGHT, table.row(at, rowView));
        }
      }
    }
    table.clear();
  }
}
