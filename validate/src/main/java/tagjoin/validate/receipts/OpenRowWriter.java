package tagjoin.validate.receipts;

import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.row.TextRows;
import tagjoin.plan.JoinStep;
import tagjoin.plan.carry.CarryPlan;
import tagjoin.plan.carry.OpenRowHasher;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.findings.Findings;

/**
 * Writes one side's rows that wait to {@code _open}, each with the columns of its own table alone.
 * It goes by a row's reason, where the join went by its key, and the proof compares the two.
 */
public final class OpenRowWriter implements Closeable {
  private final CarryPlan carry;
  private final boolean needsAKey;
  private final Origins origins;
  private final Findings findings;
  private final ReceiptWriter file;
  private final Projection ownColumns;
  private final Map<Integer, Row> sinceByAge = new HashMap<>();
  private final OpenRowHasher hasher = new OpenRowHasher();
  private final TextRows texts = new TextRows();
  private final Bytes fields = new Bytes();
  private final Row view = new Row();

  public OpenRowWriter(
      JoinStep step, CarryPlan carry, Origins origins, ReceiptWriter file, Findings findings) {
    this.carry = carry;
    this.needsAKey = step.spec().match() == null;
    this.origins = origins;
    this.findings = findings;
    this.file = file;
    this.ownColumns =
        new Projection(
            carry.positions().stream().mapToInt(Integer::intValue).toArray(),
            step.input(carry.side()).width());
  }

  /** Takes a row without a partner if it waits, and returns whether it does. */
  public boolean offer(Row row, Reason reason) throws IOException {
    if (needsAKey && (reason == Reason.NULL_KEY || reason == Reason.UNREADABLE)) {
      return false;
    }
    int age = origins.ageOf(row.origin());
    if (carry.hasExpired(age)) {
      findings.open(carry.side()).addExpired();
      return false;
    }
    fields.clear();
    sinceByAge.computeIfAbsent(age, days -> Row.of(List.of(carry.since(days)))).copyTo(fields);
    texts.of(ownColumns.of(row)).copyTo(fields);
    Row line = file.lineOf(reason.toString(), view.view(fields, row.origin()));
    file.addLine(line);
    findings.open(carry.side()).addWritten(row, hasher.hash(line));
    findings.side(carry.side()).moveToOpen(reason);
    return true;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
