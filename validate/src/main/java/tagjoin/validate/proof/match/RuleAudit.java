package tagjoin.validate.proof.match;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.KeyReader;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Origins;
import tagjoin.plan.RuleStep;
import tagjoin.plan.match.ListedMatches;
import tagjoin.plan.match.RuleReader;
import tagjoin.runtime.sort.SortedSides;
import tagjoin.spec.Side;
import tagjoin.validate.proof.Audit;
import tagjoin.validate.proof.ValidationInput;

/** Sorts a bucket's rows by one rule's key, and hands each key to the audit for the rule's kind. */
final class RuleAudit implements Audit {
  private final SortedSides sorted;
  private final SortedSides.Sink keys;
  private final BlockSink left;
  private final BlockSink right;

  RuleAudit(
      RuleStep step,
      @Nullable ListedMatches listed,
      RuleLedger ledger,
      Path scratch,
      long memory,
      IORunnable heartbeat) {
    this.sorted =
        new SortedSides(
            step.reader(Side.LEFT, listed).points(),
            !step.origins().ages().isEmpty(),
            scratch,
            memory,
            heartbeat);
    this.keys =
        step.rule()
            .<SortedSides.Sink>byKind(
                pairs -> new PairsAudit(pairs, ledger),
                sums -> new SumsAudit(sums, ledger),
                rule -> new ListedAudit(requireNonNull(listed), ledger));
    this.left = toSorter(Side.LEFT, step.reader(Side.LEFT, listed), step.origins(), ledger);
    this.right = toSorter(Side.RIGHT, step.reader(Side.RIGHT, listed), step.origins(), ledger);
  }

  private BlockSink toSorter(Side side, RuleReader reader, Origins origins, RuleLedger ledger) {
    return Block.rowsTo(
        row -> {
          if (reader.read(row) == KeyReader.Status.PRESENT) {
            sorted.add(
                side,
                reader.key(),
                reader.first(),
                reader.second(),
                origins.ageOf(row.origin()),
                row);
          } else {
            ledger.leftOver(side, row, null);
          }
        });
  }

  @Override
  public void accept(int tag, Bytes block) throws IOException {
    ValidationInput.sideOf(tag).pick(left, right).accept(block);
  }

  @Override
  public void endBucket() throws IOException {
    sorted.drainTo(keys);
  }
}
