package tagjoin.validate.proof.replay;

import java.io.IOException;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.KeyBatches;
import tagjoin.data.key.KeyReader;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.BlockBuilder;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.plan.JoinStep;
import tagjoin.spec.JoinType;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.RowSum;

/**
 * Recomputes the result of a fused join, which passed its rows straight to the next join and so
 * left no file to read back. It looks up each left row, counts it, and hands the joined rows on.
 *
 * <p>It uses none of the join stage's classes, and has its own {@link ReplayLookupTable} and its
 * own rules for the join types. It does share code in {@code core} with the join: the plan and its
 * projections, the reading of keys, the hash table ({@link KeyTable}), batched look-ups ({@link
 * KeyBatches}), and the row and block formats. A bug there could affect both alike, so the tests
 * against SQL cover that code.
 */
public final class Replay implements BlockSink {
  private final JoinType type;
  private final Predicate<Row> staysOpen;
  private final ReplayLookupTable lookup;
  private final BlockSink left;
  private final IOSupplier<RowCounter> counter;

  /** Null if the counts do not fit in memory. Then {@link #counter} takes the matched rows too. */
  private final @Nullable MatchCounts matched;

  private final BlockBuilder toCounter;
  private final BlockBuilder next;
  private final RowSum made;

  private final UnaryOperator<Row> leftProjection;
  private final UnaryOperator<Row> rightProjection;
  private final UnaryOperator<Row> standInForLeft;
  private final Row standInForRight;
  private final Projection order;
  private final Bytes bothSides = new Bytes();
  private final Row joined = new Row();
  private final Row partner = new Row();

  /**
   * Creates a replay that counts the joined rows in {@code made}, and hands them to {@code next}.
   */
  public Replay(
      JoinStep step,
      ReplayLookupTable lookup,
      long memory,
      IOSupplier<RowCounter> counter,
      RowSum made,
      BlockSink next) {
    this.type = step.type();
    this.staysOpen = step.staysOpen(Side.LEFT);
    this.lookup = lookup;
    this.left = KeyBatches.finding(step.left().keyReader(), lookup.keys(), this::lookUp);
    this.counter = counter;
    this.matched =
        MatchCounts.bytesFor(lookup.keys()) <= memory ? new MatchCounts(lookup.keys()) : null;
    this.toCounter = new BlockBuilder(block -> counter.get().accept(block));
    this.next = new BlockBuilder(next);
    this.made = made;
    this.leftProjection = step.projection(Side.LEFT);
    this.rightProjection = step.projection(Side.RIGHT);
    this.standInForLeft = step.standInForLeft();
    this.standInForRight = step.standInForRight();
    this.order = orderOf(step);
  }

  /** Reorders the left's projection followed by the right's into the result's columns. */
  private static Projection orderOf(JoinStep step) {
    int[] next = {0, step.positionsFrom(Side.LEFT).length};
    int[] sources = new int[step.mappings().size()];
    for (int i = 0; i < sources.length; i++) {
      sources[i] = next[step.mappings().get(i).isLeft() ? 0 : 1]++;
    }
    return new Projection(sources, sources.length);
  }

  @Override
  public void accept(Bytes block) throws IOException {
    left.accept(block);
  }

  private void lookUp(Row row, KeyReader.Status status, Row key, int entry) throws IOException {
    if (entry == KeyTable.ABSENT || matched == null) {
      toCounter.accept(row);
    } else {
      matched.add(lookup.indexOf(entry), row.origin());
    }
    if (entry == KeyTable.ABSENT) {
      if (type.keepsUnmatched(Side.LEFT) && !staysOpen.test(row)) {
        make(leftProjection.apply(row), standInForRight);
      }
    } else if (type.writesPairs()) {
      Row projection = leftProjection.apply(row);
      for (int at = lookup.first(entry); at != ReplayLookupTable.NONE; at = lookup.next(at)) {
        make(projection, lookup.projection(at, partner));
      }
    } else if (type.writesMatchedLeftOnce()) {
      make(leftProjection.apply(row), standInForRight);
    }
  }

  /**
   * Makes the result row for a right row that the join set aside. The reducer proves separately
   * that it is unmatched.
   */
  public void keepRight(Row row) throws IOException {
    make(standInForLeft.apply(row), rightProjection.apply(row));
  }

  private void make(Row ofLeft, Row ofRight) throws IOException {
    if (order.isIdentity()) {
      next.accept(ofLeft, ofRight);
    } else {
      bothSides.release();
      ofLeft.copyTo(bothSides);
      ofRight.copyTo(bothSides);
      next.accept(order.of(joined.view(bothSides, ofLeft.origin())));
    }
    made.add(1, 0);
  }

  /** Flushes the counts and the buffered rows. */
  public void finish() throws IOException {
    if (matched != null) {
      matched.sendTo(counter.get());
    }
    toCounter.close();
    next.close();
  }
}
