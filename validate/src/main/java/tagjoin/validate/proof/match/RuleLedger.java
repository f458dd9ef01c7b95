package tagjoin.validate.proof.match;

import java.io.IOException;
import java.util.function.Predicate;
import org.apache.commons.io.function.IORunnable;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.data.row.RowTraits;
import tagjoin.plan.JoinStep;
import tagjoin.plan.RuleStep;
import tagjoin.plan.compare.CellNormalizer;
import tagjoin.plan.compare.PairStatus;
import tagjoin.plan.match.MatchLabels;
import tagjoin.plan.match.Rule;
import tagjoin.runtime.sort.RowSets;
import tagjoin.runtime.task.Heartbeat;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.Checksum;
import tagjoin.validate.checksum.RowSum;
import tagjoin.validate.findings.ColumnFindings;
import tagjoin.validate.findings.ExactSum;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.findings.SideFindings;
import tagjoin.validate.proof.KeyAggregate;
import tagjoin.validate.proof.SideProjectionHasher;
import tagjoin.validate.proof.compare.ComparedCells;
import tagjoin.validate.proof.compare.PairSum;
import tagjoin.validate.proof.compare.StatusFactors;
import tagjoin.validate.proof.output.Prediction;

/**
 * Books what validation has decided on each row under one rule, as the counts and checksums that
 * the join's files must have.
 */
final class RuleLedger {
  private final boolean isLastRule;
  private final RuleFindings rule;
  private final MatchLabels labels;
  private final Book left;
  private final Book right;
  private final boolean compares;
  private final boolean onlyCountsPairs;
  private final Prediction ofCompared;
  private final long notCompared;
  private final RowSum predicted;
  private final RowSum comparedPairs;
  private final RowSum unmatched;
  private final RowSink notes;
  private final RowSink restOfLeft;
  private final RowSink restOfRight;
  private final Heartbeat heartbeat;
  private final Bytes noteBytes = new Bytes();
  private final Row view = new Row();

  /** One side's hashers and sums. */
  private static final class Book {
    final SideProjectionHasher projections;
    final SideProjectionHasher wholeRows;
    final CellNormalizer cells;
    final ComparedCells amongSeveral;
    final KeyAggregate aggregate = new KeyAggregate();
    final MoneyReader money;
    final Predicate<Row> staysOpen;
    final ExactSum openMoney;
    final ExactSum unmatchedMoney;
    final SideFindings all;
    final RuleFindings.Rows ofRule;

    Book(RuleStep step, Side side, RowTraits traits, Configuration conf, Findings findings) {
      JoinStep join = step.join();
      MatchFindings match = MatchFindings.in(findings);
      this.projections = SideProjectionHasher.of(join, side, traits, conf);
      this.wholeRows = SideProjectionHasher.ofWholeRows(join, side, traits);
      this.cells = join.cellNormalizer(side);
      this.amongSeveral =
          new ComparedCells(join, side, ColumnFindings.Cells.NOT_COMPARED, findings.compared());
      this.money = MoneyReader.of(step.plan(), side);
      this.staysOpen = join.staysOpen(side);
      this.openMoney = match.sum(side, MatchFindings.Rows.OPEN);
      this.unmatchedMoney = match.sum(side, MatchFindings.Rows.UNMATCHED);
      this.all = findings.side(side);
      this.ofRule = match.rule(step.number()).side(side);
    }

    void addMatched(Row stored) {
      all.addMatched(1);
      ofRule.matched++;
      ofRule.booked.addOrigin(stored);
      money.addTo(ofRule.money, stored);
    }

    KeyAggregate toCompare(Row labelled) {
      projections.toAggregate(labelled, projections.ofProjection(labelled), aggregate);
      PairSum.weighCells(aggregate, cells.normalize(cells.cellsOf(labelled)));
      return aggregate;
    }
  }

  /** {@code next} is the next rule of its group. After the last, the rest is only added up. */
  RuleLedger(
      RuleStep step,
      RowTraits traits,
      Configuration conf,
      Findings findings,
      RowSink notes,
      @Nullable RuleAudit next,
      IORunnable heartbeat) {
    JoinStep join = step.join();
    this.isLastRule = step.isLast();
    this.rule = MatchFindings.in(findings).rule(step.number());
    this.labels = step.labels();
    this.left = new Book(step, Side.LEFT, traits, conf, findings);
    this.right = new Book(step, Side.RIGHT, traits, conf, findings);
    this.compares = join.compare() != null;
    this.onlyCountsPairs =
        join.skipsSame() && step.rule() instanceof Rule.Pairs pairs && pairs.cancels();
    this.ofCompared = new Prediction(join, findings);
    this.notCompared = new StatusFactors(join).of(PairStatus.NOT_COMPARED);
    this.predicted = findings.predicted();
    this.comparedPairs = findings.compared().predicted();
    this.unmatched = findings.unmatched();
    this.notes = notes;
    this.restOfLeft = next == null ? left.ofRule.rest::addPlaced : next.rowsOf(Side.LEFT);
    this.restOfRight = next == null ? right.ofRule.rest::addPlaced : next.rowsOf(Side.RIGHT);
    this.heartbeat = new Heartbeat(heartbeat);
  }

  RuleFindings findings() {
    return rule;
  }

  /** A match of one row with one. */
  void pair(Row one, Row other) {
    rule.matches++;
    left.addMatched(one);
    right.addMatched(other);
    if (onlyCountsPairs) {
      // Their cells are part of their key, so the two are the same, and give no row.
      comparedPairs.add(1, 0);
    } else if (compares) {
      ofCompared.add(left.toCompare(one), right.toCompare(labels.matched(other, other.origin())));
    } else {
      predicted.add(
          1,
          Checksum.multiply(
              left.projections.ofProjection(one),
              right.projections.ofProjection(labels.matched(other, other.origin()))));
    }
  }

  /** A match of all these rows, which gives every pair of them. */
  void all(RowSets lefts, RowSets rights) throws IOException {
    if (lefts.rows() == 1 && rights.rows() == 1) {
      pair(lefts.seek(0).next(), rights.seek(0).next());
      return;
    }
    long first = Long.MAX_VALUE;
    rights.seek(0);
    for (long row = 0; row < rights.rows(); row++) {
      first = Math.min(first, rights.next().origin());
    }
    long product =
        Checksum.multiply(sumOf(Side.LEFT, lefts, first), sumOf(Side.RIGHT, rights, first));
    predicted.add(lefts.rows() * rights.rows(), Checksum.multiply(product, notCompared));
    rule.matches++;
  }

  private long sumOf(Side side, RowSets rows, long firstRight) throws IOException {
    Book book = side.pick(left, right);
    RowSum sum = new RowSum();
    rows.forEach(
        row -> {
          Row labelled = side == Side.LEFT ? row : labels.matched(row, firstRight);
          book.addMatched(row);
          book.amongSeveral.add(labelled);
          sum.add(1, book.projections.ofProjection(labelled));
          step();
        });
    return sum.checksum();
  }

  /** A row that goes on to the next rule, or is unmatched after the last. */
  void leftOver(Side side, Row row, @Nullable Note why) throws IOException {
    if (why != null) {
      notes.accept(why.asRow(placed(side, row), noteBytes, view));
    }
    if (isLastRule) {
      unmatched(side, row);
    } else {
      side.pick(left, right).ofRule.booked.addOrigin(row);
      side.pick(restOfLeft, restOfRight).accept(row);
    }
    step();
  }

  void leftOver(Side side, RowSets rows, @Nullable Note why) throws IOException {
    rows.forEach(row -> leftOver(side, row, why));
  }

  /** A row that no later rule may match. */
  void unmatched(Side side, Row row) {
    Book book = side.pick(left, right);
    book.ofRule.booked.addOrigin(row);
    unmatched.add(1, placed(side, row));
    book.money.addTo(book.staysOpen.test(row) ? book.openMoney : book.unmatchedMoney, row);
  }

  /** The hash of the row as the join would set it aside. */
  private long placed(Side side, Row row) {
    return side == Side.LEFT
        ? left.wholeRows.placed(row)
        : right.wholeRows.placed(labels.unmatched(row));
  }

  /** Call it for each step of a long loop, so that Hadoop knows the task to be alive. */
  void step() throws IOException {
    heartbeat.step();
  }
}
