package tagjoin.join.match;

import java.io.IOException;
import tagjoin.core.job.Place;
import tagjoin.core.key.KeyTable;
import tagjoin.core.message.Exit;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.plan.Runaway;
import tagjoin.core.row.Origins;
import tagjoin.core.row.Row;

/**
 * Matches left rows against the right rows in memory. Left rows whose key has very many right rows
 * are held back and counted first, so that a {@link Runaway} stops before it is written.
 */
final class Prober {
  private final JoinStep step;
  private final Origins origins;
  private final RightTable table;
  private final Emitter emitter;
  private final boolean guarded;
  private final RowSpool heldBack;
  private final Row view = new Row();

  /** For keys whose right rows take several passes, how many the earlier passes had. */
  private final KeyTable earlierRows = new KeyTable(1);

  Prober(
      JoinStep step,
      Origins origins,
      RightTable table,
      Emitter emitter,
      java.nio.file.Path scratch) {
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
    long leftRows = table.meet(entry);
    if (guarded && table.rows(entry) > Runaway.RIGHT_ROWS) {
      holdBack(key, left, entry, leftRows);
    } else {
      emitter.matched(left, table, entry, firstTime);
    }
    return true;
  }

  private void holdBack(Row key, Row left, int entry, long leftRows) throws IOException {
    int earlier = earlierRows.add(key, key.hash());
    long rightRows = earlierRows.increase(earlier, 0, leftRows == 1 ? table.rows(entry) : 0);
    if (Runaway.is(leftRows, rightRows)) {
      Place right = origins.placeOf(table.row(table.firstRow(entry), view).origin());
      throw new TagjoinException(
          Exit.UNFIT_DATA,
          Runaway.explain(
              step, key.values(), leftRows, rightRows, origins.placeOf(left.origin()), right));
    }
    heldBack.add(left);
  }

  /** Writes what was held back. Call it after the last left row and before the table changes. */
  void endPass() throws IOException {
    if (!heldBack.isEmpty()) {
      heldBack.replay(
          table.withKeys(
              step.left(),
              (left, status, key, hash) ->
                  emitter.matched(left, table, table.find(key, hash), true)));
      heldBack.clear();
    }
  }

  void endGroup() {
    earlierRows.clear();
  }
}
