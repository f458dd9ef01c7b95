package tagjoin.validate.proof.match;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.KeyReader;
import tagjoin.data.row.Block;
import tagjoin.data.row.ColumnRun;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowTraits;
import tagjoin.plan.JoinStep;
import tagjoin.plan.RuleStep;
import tagjoin.plan.match.Rule;
import tagjoin.plan.match.RuleReader;
import tagjoin.spec.Side;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.Audit;
import tagjoin.validate.proof.KeyAudit;
import tagjoin.validate.proof.SideProjectionHasher;
import tagjoin.validate.proof.ValidationInput;

/**
 * Gives each row that the join set aside its reason. A bucket brings its {@link Note}s first, and
 * then the rows that they are about.
 */
final class NoteAudit implements Audit {
  private final KeyAudit receipts;
  private final Findings findings;
  private final Origins origins;
  private final boolean namesCandidates;
  private final Map<Side, SideProjectionHasher> hashers = new EnumMap<>(Side.class);
  private final Map<Side, List<RuleReader>> readers = new EnumMap<>(Side.class);
  private final Map<Side, ColumnRun> stored = new EnumMap<>(Side.class);
  private final Map<Long, Note> notes = new HashMap<>();
  private final Row view = new Row();

  NoteAudit(
      JoinStep step, Origins origins, RowTraits traits, KeyAudit receipts, Findings findings) {
    this.receipts = receipts;
    this.findings = findings;
    this.origins = origins;
    this.namesCandidates = step.spec().match() != null;
    for (Side side : Side.BOTH) {
      hashers.put(side, SideProjectionHasher.ofWholeRows(step, side, traits));
      stored.put(
          side, new ColumnRun(0, step.input(side).stored().size(), step.input(side).width()));
      readers.put(
          side,
          RuleStep.allOf(step, origins).stream()
              .filter(rule -> !(rule.rule() instanceof Rule.Listed))
              .map(rule -> rule.reader(side))
              .toList());
    }
  }

  @Override
  public void accept(int tag, Bytes block) throws IOException {
    Block.rowsTo(
            ValidationInput.isAggregate(tag)
                ? this::addNote
                : row -> explain(ValidationInput.sideOf(tag), row))
        .accept(block);
  }

  private void addNote(Row note) {
    notes.merge(note.origin(), Note.of(note), BinaryOperator.minBy(Note.WEIGHTIEST_FIRST));
  }

  private void explain(Side side, Row row) throws IOException {
    Note note = notes.get(requireNonNull(hashers.get(side)).placed(row));
    Reason reason =
        note != null
            ? note.reason()
            : reasonByKeys(side, requireNonNull(stored.get(side)).in(row, view));
    findings.side(side).addUnmatched(reason, 1);
    receipts.receipt(
        side, row, reason, note == null || !namesCandidates ? "" : note.places(origins));
  }

  /** A row lacks a key only if no rule finds one in it. */
  private Reason reasonByKeys(Side side, Row row) {
    Reason reason = null;
    for (RuleReader reader : requireNonNull(readers.get(side))) {
      KeyReader.Status status = reader.statusOf(row);
      if (status == KeyReader.Status.PRESENT) {
        return Reason.ABSENT;
      }
      reason =
          status == KeyReader.Status.UNREADABLE || reason == Reason.UNREADABLE
              ? Reason.UNREADABLE
              : Reason.NULL_KEY;
    }
    return reason == null ? Reason.ABSENT : reason;
  }

  @Override
  public void endBucket() {
    notes.clear();
  }
}
