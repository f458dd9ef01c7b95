package tagjoin.validate.proof.replay;

import java.io.IOException;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import tagjoin.data.key.KeyBatches;
import tagjoin.data.key.KeyReader;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.BlockBuilder;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Bytes;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.plan.JoinStep;
import tagjoin.spec.JoinType;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.RowSum;

/**
 * Makes the rows of a join again that handed them straight on, and so left no file to read back. It
 * takes the left rows and looks them up itself, sharing only the plan and the reading of keys with
 * the join.
 */
public final class Replay implements BlockSink {
  private final JoinType type;
  private final ReplayLookupTable lookup;
  private final BlockSink left;
  private final IOSupplier<RowCounter> counter;

  /** Null if they do not fit, and then the counter takes the matched rows too. */
  private final @Nullable MatchCounts matched;

  private final BlockBuilder toCounter;
  private final BlockBuilder next;
  private final RowSum made;

  private final UnaryOperator<Row> leftShare;
  private final UnaryOperator<Row> rightShare;
  private final UnaryOperator<Row> standInForLeft;
  private final Row standInForRight;
  private final Projection order;
  private final Bytes shares = new Bytes();
  private final Row joined = new Row();
  private final Row partner = new Row();

  /** It counts its rows in {@code made}, and hands them to {@code next}. */
  public Replay(
      JoinStep step,
      ReplayLookupTable lookup,
      long memory,
      IOSupplier<RowCounter> counter,
      RowSum made,
      BlockSink next) {
    this.type = step.type();
    this.lookup = lookup;
    this.left = KeyBatches.finding(step.left().keyReader(), lookup.keys(), this::lookUp);
    this.counter = counter;
    this.matched =
        MatchCounts.bytesFor(lookup.keys()) <= memory ? new MatchCounts(lookup.keys()) : null;
    this.toCounter = new BlockBuilder(block -> counter.get().accept(block));
    this.next = new BlockBuilder(next);
    this.made = made;
    this.leftShare = step.projection(Side.LEFT);
    this.rightShare = step.projection(Side.RIGHT);
    this.standInForLeft = step.standInForLeft();
    this.standInForRight = step.standInForRight();
    this.order = orderOf(step);
  }

  /** From the left's share and then the right's to the result's columns. */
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
      if (type.keepsUnmatched(Side.LEFT)) {
        make(leftShare.apply(row), standInForRight);
      }
    } else if (type.writesPairs()) {
      Row share = leftShare.apply(row);
      for (int at = lookup.first(entry); at != ReplayLookupTable.NONE; at = lookup.next(at)) {
        make(share, lookup.share(at, partner));
      }
    } else if (type.writesMatchedLeftOnce()) {
      make(leftShare.apply(row), standInForRight);
    }
  }

  /**
   * Takes a right row that the join set aside and keeps. That these are the unmatched ones is
   * proved apart.
   */
  public void keepRight(Row row) throws IOException {
    make(standInForLeft.apply(row), rightShare.apply(row));
  }

  private void make(Row ofLeft, Row ofRight) throws IOException {
    if (order.isIdentity()) {
      next.accept(ofLeft, ofRight);
    } else {
      shares.release();
      ofLeft.copyTo(shares);
      ofRight.copyTo(shares);
      next.accept(order.of(joined.view(shares, ofLeft.origin())));
    }
    made.add(1, 0);
  }

  /** Hands on all that waits. */
  public void finish() throws IOException {
    if (matched != null) {
      matched.sendTo(counter.get());
    }
    toCounter.close();
    next.close();
  }
}
