package tagjoin.validate.receipts;

import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Fields;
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
  private final boolean byRules;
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
    this.byRules = step.spec().match() != null;
    this.origins = origins;
    this.findings = findings;
    this.file = file;
    this.ownColumns =
        new Projection(
            carry.positions().stream().mapToInt(Integer::intValue).toArray(),
            step.input(carry.side()).width());
  }

  /** Takes a row without a partner if it waits, and returns whether it does. */
  public boolean offer(Row row, Reason reason, String candidates) throws IOException {
    if (!byRules && (reason == Reason.NULL_KEY || reason == Reason.UNREADABLE)) {
      return false;
    }
    int age = origins.ageOf(row.origin());
    if (carry.hasExpired(age)) {
      findings.open(carry.side()).addExpired();
      return false;
    }
    Row line = lineOf(row, reason, age, null);
    findings.open(carry.side()).addWritten(row, hasher.hash(line));
    // The candidates are for people, so the hash that the next night checks leaves them out.
    file.addLine(byRules ? lineOf(row, reason, age, candidates) : line);
    findings.side(carry.side()).moveToOpen(reason);
    return true;
  }

  private Row lineOf(Row row, Reason reason, int age, @Nullable String candidates) {
    fields.clear();
    sinceByAge.computeIfAbsent(age, days -> Row.of(List.of(carry.since(days)))).copyTo(fields);
    if (candidates != null) {
      Fields.add(fields, candidates.isEmpty() ? null : candidates);
    }
    texts.of(ownColumns.of(row)).copyTo(fields);
    return file.lineOf(reason.toString(), view.view(fields, row.origin()));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
