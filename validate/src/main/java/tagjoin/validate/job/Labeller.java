package tagjoin.validate.job;

import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tagjoin.core.job.Side;
import tagjoin.core.key.KeyPart;
import tagjoin.core.key.KeyReader;
import tagjoin.core.mapreduce.Task;
import tagjoin.core.plan.JoinInput;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Projection;
import tagjoin.core.row.Row;
import tagjoin.core.row.RowWriter;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.findings.KeyCount;
import tagjoin.validate.findings.TopKeys;
import tagjoin.validate.reason.Reason;

/**
 * Gives each row that the join set aside on one side its reason, and writes it to {@code
 * _unmatched}.
 */
final class Labeller implements RowWriter {
  private final Side side;
  private final BucketAudit audit;
  private final Findings findings;
  private final KeyReader keys;
  private final Projection keyAsWritten;
  private final Projection shown;
  private final ExplainedRows file;
  private final Map<Reason, Row> labels = new EnumMap<>(Reason.class);
  private final Bytes labelled = new Bytes();
  private final Row view = new Row();

  Labeller(Task task, ValidateSettings settings, Side side, BucketAudit audit, Findings findings) {
    JoinInput input = settings.step().input(side);
    this.side = side;
    this.audit = audit;
    this.findings = findings;
    this.keys = input.keyReader();
    this.keyAsWritten =
        new Projection(input.key().stream().mapToInt(KeyPart::column).toArray(), input.width());
    this.shown = new Projection(IntStream.range(0, input.shown()).toArray(), input.width());
    this.file =
        ExplainedRows.unmatched(
            settings.step(), side, settings.origins(), task.files(), task.number());
  }

  @Override
  public void accept(Row row) throws IOException {
    Reason reason =
        switch (keys.read(row)) {
          case NULL -> Reason.NULL_KEY;
          case UNREADABLE -> Reason.UNREADABLE;
          case PRESENT -> audit.reasonFor(side, keys.key());
        };
    findings.addSetAside(reason != null);
    TopKeys unreadable = findings.side(side).unreadableKeys();
    if (reason == Reason.UNREADABLE && unreadable.mayKeep(1, row.origin())) {
      unreadable.add(new KeyCount(keyAsWritten.of(row).values(), 1, 0, row.origin(), 0));
    }
    if (reason != null) {
      labelled.clear();
      labels.computeIfAbsent(reason, unseen -> Row.of(List.of(unseen.toString()))).copyTo(labelled);
      shown.of(row).copyTo(labelled);
      file.add(view.view(labelled, row.origin()));
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
