package tagjoin.join.match;

import java.io.IOException;
import java.util.BitSet;
import tagjoin.core.job.Side;
import tagjoin.core.key.KeyReader;
import tagjoin.core.mapreduce.Task;
import tagjoin.core.row.Row;

/**
 * Joins one group after another: all its right rows, then its left rows. The right rows are held
 * and the left ones stream by. Right rows that do not fit wait on disk, with the left rows, and
 * take their turn in memory one tableful at a time.
 */
public final class GroupJoin {
  private final Task task;
  private final Emitter emitter;
  private final HotKeys hotKeys;
  private final long memory;
  private final KeyReader leftKeys;
  private final KeyReader rightKeys;
  private final RightTable table = new RightTable();
  private final Prober prober;
  private final RowSpool waitingRight;
  private final RowSpool waitingLeft;
  private final BitSet matchedLeft = new BitSet();
  private final Row key = new Row();
  private final Row row = new Row();
  private int leftNumber;

  public GroupJoin(Task task, JoinSettings settings, Emitter emitter) {
    this.task = task;
    this.emitter = emitter;
    this.hotKeys = new HotKeys(settings.hotKeys());
    this.memory = settings.resources().rowMemory();
    this.leftKeys = settings.step().left().keyReader();
    this.rightKeys = settings.step().right().keyReader();
    this.prober = new Prober(settings.step(), settings.origins(), table, emitter, task.scratch());
    this.waitingRight = new RowSpool(task.scratch());
    this.waitingLeft = new RowSpool(task.scratch());
  }

  public void addRight(Row right) throws IOException {
    if (rightKeys.read(right) != KeyReader.Status.PRESENT) {
      emitter.unmatched(Side.RIGHT, right);
    } else if (table.bytesUsed() <= memory) {
      table.add(rightKeys.key(), right);
    } else {
      waitingRight.add(right);
    }
  }

  public void addLeft(Row left) throws IOException {
    if (leftKeys.read(left) != KeyReader.Status.PRESENT) {
      emitter.unmatched(Side.LEFT, left);
    } else if (!waitingRight.isEmpty()) {
      waitingLeft.add(left);
    } else if (!prober.probe(leftKeys.key(), left, true)) {
      leftHasNoPartner(left);
    }
  }

  public void endGroup() throws IOException {
    if (waitingRight.isEmpty()) {
      endPass();
    } else {
      joinInPasses();
    }
    prober.endGroup();
  }

  private void joinInPasses() throws IOException {
    waitingRight.replay(
        right -> {
          if (table.bytesUsed() > memory) {
            passLeftRows(false);
          }
          rightKeys.read(right);
          table.add(rightKeys.key(), right);
        });
    passLeftRows(true);
    waitingRight.clear();
    waitingLeft.clear();
    matchedLeft.clear();
  }

  private void passLeftRows(boolean lastPass) throws IOException {
    leftNumber = 0;
    waitingLeft.replay(
        left -> {
          task.heartbeat();
          leftKeys.read(left);
          boolean firstTime = !matchedLeft.get(leftNumber);
          if (prober.probe(leftKeys.key(), left, firstTime)) {
            matchedLeft.set(leftNumber);
          } else if (firstTime && lastPass) {
            leftHasNoPartner(left);
          }
          leftNumber++;
        });
    endPass();
  }

  private void leftHasNoPartner(Row left) throws IOException {
    if (!hotKeys.isSpread(Side.RIGHT, leftKeys.key())) {
      emitter.unmatched(Side.LEFT, left);
    }
  }

  private void endPass() throws IOException {
    prober.endPass();
    for (int i = 0; i < table.keyCount(); i++) {
      int entry = table.entry(i);
      if (!table.wasMet(entry) && !hotKeys.isSpread(Side.LEFT, table.key(entry, key))) {
        for (int at = table.firstRow(entry); RightTable.isRow(at); at = table.nextRow(at)) {
          emitter.unmatched(Side.RIGHT, table.row(at, row));
        }
      }
    }
    table.clear();
  }
}
