package tagjoin.validate.proof.match;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.RowSink;
import tagjoin.plan.RuleStep;
import tagjoin.plan.match.ListedMatches;
import tagjoin.runtime.sort.SortedSides;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.RowSum;
import tagjoin.validate.proof.Audit;
import tagjoin.validate.proof.ValidationInput;

/** Sorts a bucket's rows by one rule's key, and hands each key to the audit for the rule's kind. */
final class RuleAudit implements Audit {
  private final RuleStep step;
  private final RuleLedger ledger;
  private final SortedSides sorted;

  private final BlockSink left;
  private final BlockSink right;

  RuleAudit(
      RuleStep step,
      @Nullable ListedMatches listed,
      RuleLedger ledger,
      Path scratch,
      long memory,
      IORunnable heartbeat) {
    SortedSides.Sink keys =
        step.rule()
            .<SortedSides.Sink>byKind(
                pairs -> new PairsAudit(pairs, ledger),
                sums -> new SumsAudit(sums, ledger),
                rule -> new ListedAudit(requireNonNull(listed), ledger));
    this.step = step;
    this.ledger = ledger;
    this.sorted =
        new SortedSides(step.rule().points(), step.origins(), keys, scratch, memory, heartbeat);
    this.left = sorted.rowsOf(Side.LEFT, row -> ledger.leftOver(Side.LEFT, row, null));
    this.right = sorted.rowsOf(Side.RIGHT, row -> ledger.leftOver(Side.RIGHT, row, null));
  }

  /** Takes the rows that the rule before it in its group has left. */
  RowSink rowsOf(Side side) {
    RowSum sent = ledger.findings().side(side).sent;
    RowSink rows = sorted.rowsOf(side, step.reader(side), row -> ledger.leftOver(side, row, null));
    return row -> {
      sent.addOrigin(row);
      rows.accept(row);
    };
  }

  @Override
  public void accept(int tag, Bytes block) throws IOException {
    ValidationInput.sideOf(tag).pick(left, right).accept(block);
  }

  @Override
  public void endBucket() throws IOException {
    sorted.drain();
  }
}
