package tagjoin.join.match;

import java.io.IOException;
import java.nio.file.Path;
import tagjoin.core.job.Place;
import tagjoin.core.key.KeyTable;
import tagjoin.core.message.Exit;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.plan.Runaway;
import tagjoin.core.row.Origins;
import tagjoin.core.row.Row;

/**
 * Matches left rows against the right rows in memory, and remembers which keys it met. Left rows
 * whose key has very many right rows are held back and counted first, so that a {@link Runaway}
 * stops before it is written.
 */
final class Prober {
  // A heavy key's numbers.
  private static final int LEFT_ROWS = 0;
  private static final int RIGHT_ROWS = 1;

  private final JoinStep step;
  private final Origins origins;
  private final RightTable table;
  private final Emitter emitter;
  private final boolean guarded;
  private final RowSpool heldBack;
  private final LazyBits met = new LazyBits();
  private final KeyTable heavyKeys = new KeyTable(2);

  Prober(JoinStep step, Origins origins, RightTable table, Emitter emitter, Path scratch) {
    this.step = step;
    this.origins = origins;
    this.table = table;
    this.emitter = emitter;
    this.guarded = Runaway.appliesTo(step.spec());
    this.heldBack = new RowSpool(scratch);
  }

  /**
   * Whether the table has a partner for {@code left}. {@code firstTime} says that it had none so
   * far.
   */
  boolean probe(Row key, long hash, Row left, boolean firstTime) throws IOException {
    int entry = table.find(key, hash);
    if (entry == KeyTable.ABSENT) {
      return false;
    }
    if (guarded && table.rows(entry) > Runaway.RIGHT_ROWS) {
      holdBack(key, left, entry);
    } else {
      emitter.matched(left, table, entry, firstTime);
    }
    met.set(RightTable.smallNumberOf(entry));
    return true;
  }

  boolean hasMet(int entry) {
    return met.get(RightTable.smallNumberOf(entry));
  }

  private void holdBack(Row key, Row left, int entry) throws IOException {
    int heavy = heavyKeys.add(key, key.hash());
    // Each pass has other right rows of the key, and the same left rows again.
    if (!hasMet(entry)) {
      heavyKeys.increase(heavy, RIGHT_ROWS, table.rows(entry));
      heavyKeys.set(heavy, LEFT_ROWS, 0);
    }
    long leftRows = heavyKeys.increase(heavy, LEFT_ROWS, 1);
    long rightRows = heavyKeys.get(heavy, RIGHT_ROWS);
    if (Runaway.is(leftRows, rightRows)) {
      Place right = origins.placeOf(table.row(table.firstRow(entry), new Row()).origin());
      throw new TagjoinException(
          Exit.UNFIT_DATA,
          Runaway.explain(
              step, key.values(), leftRows, rightRows, origins.placeOf(left.origin()), right));
    }
    heldBack.add(left);
  }

  /** Writes what was held back. Call it after the last left row and before the table changes. */
  void release() throws IOException {
    if (!heldBack.isEmpty()) {
      heldBack.replay(
          table.withKeys(
              step.left(),
              (left, status, key, hash) ->
                  emitter.matched(left, table, table.find(key, hash), true)));
      heldBack.clear();
    }
  }

  void endPass() {
    met.clear();
  }

  void endGroup() {
    heavyKeys.clear();
  }
}
