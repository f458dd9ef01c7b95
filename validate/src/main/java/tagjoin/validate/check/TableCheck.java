package tagjoin.validate.check;

import java.util.List;
import java.util.stream.Stream;
import tagjoin.core.job.Allowance;
import tagjoin.core.job.TableSpec;
import tagjoin.core.message.Message;
import tagjoin.core.message.Words;
import tagjoin.core.result.IngestedTable;
import tagjoin.core.result.IngestedTable.Reject;
import tagjoin.core.row.Origins;

/** Applies a table's {@code checks}. */
public record TableCheck(TableSpec spec, IngestedTable table, Origins origins) {
  public List<Check> checks() {
    return List.of(minRows(), maxRejected());
  }

  /** What a check let through that the user should still hear of. */
  public Stream<Message> warnings() {
    Stream<Message> empty =
        table.rows().count() == 0 && minRows().passed()
            ? Stream.of(Message.of("Table '%s' has no rows.", spec.name()))
            : Stream.of();
    Stream<Message> rejected =
        table.rejected().count() > 0 && maxRejected().passed()
            ? Stream.of(
                Message.of(
                    "%s of '%s' rejected, as max_rejected allows. The first: %s.",
                    Words.count(table.rejected().count(), "row"), spec.name(), firstReject()))
            : Stream.of();
    return Stream.concat(empty, rejected);
  }

  private Check minRows() {
    long rows = table.rows().count();
    long least = spec.checks().minRows();
    Message found =
        Message.of(
            "'%s' has %s, and min_rows is %,d.", spec.name(), Words.count(rows, "row"), least);
    return new Check(
        spec.name() + ".min_rows",
        rows >= least,
        rows >= least
            ? found
            : Message.of(
                "%s: %s Check the drop (%s), or set checks: {min_rows: %d}.",
                spec.place(), found, table.forms().get(0).first(), rows));
  }

  /** Each line of a rejected record counts, or one stray quote could swallow any number of rows. */
  private Check maxRejected() {
    long records = table.rejected().count();
    long lines = table.rejectedLines();
    Allowance most = spec.checks().maxRejected();
    boolean passed = most.allows(lines, table.rows().count() + lines);
    Message found =
        Message.of(
            "'%s' has %s%s, and max_rejected is %s.",
            spec.name(),
            Words.count(records, "rejected row"),
            lines > records ? " over " + Words.count(lines, "line") : "",
            most);
    return new Check(
        spec.name() + ".max_rejected",
        passed,
        passed
            ? found
            : Message.of(
                "%s. %s Mend the file, or set checks: {max_rejected: %d}.",
                firstReject(), found, lines));
  }

  private Message firstReject() {
    Reject first = table.causes().get(0).first().get(0);
    return Message.of("%s: %s", origins.placeOf(first.origin()), first.problem());
  }
}
