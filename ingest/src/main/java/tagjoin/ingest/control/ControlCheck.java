package tagjoin.ingest.control;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Message;
import tagjoin.formats.csv.Dialect;
import tagjoin.ingest.footer.FooterFindings;
import tagjoin.ingest.footer.FooterLine;
import tagjoin.ingest.footer.RowTotals;
import tagjoin.ingest.listing.InputFile;
import tagjoin.plan.result.Check;
import tagjoin.runtime.Engine;
import tagjoin.spec.CheckType;
import tagjoin.spec.TableSpec;

/**
 * Checks that a table's control file has each of the declared lines, and that the table agrees with
 * their figures.
 */
public final class ControlCheck {
  private static final int MOST_TOLD = 3;

  /** A control file is not cut into values, so any dialect will do for matching its lines. */
  private static final Dialect ANY_DIALECT = Dialect.of(',');

  private final ControlFile control;
  private final RowTotals rows;
  private final FileBytes bytes;

  /**
   * {@code data} is the table's first file, which is its only one if a line has a figure of bytes.
   */
  public ControlCheck(ControlFile control, RowTotals rows, InputFile data, Engine engine) {
    this.control = control;
    this.rows = rows;
    this.bytes = new FileBytes(data, engine);
  }

  public Check of(TableSpec table) throws IOException {
    List<Message> problems = new ArrayList<>();
    for (String declared : table.settings().controlLines()) {
      FooterLine wanted = new FooterLine(declared, ANY_DIALECT);
      List<FooterFindings.Claim> claims = new ArrayList<>();
      boolean isThere = false;
      for (int line = 0; line < control.lines().size(); line++) {
        Optional<List<FooterFindings.Claim>> match =
            wanted.match(List.of(control.lines().get(line)), line + 1);
        isThere |= match.isPresent();
        match.ifPresent(claims::addAll);
      }
      if (!isThere) {
        problems.add(
            Message.of(
                "%s has no line %s. Fetch it again, or correct the table's 'control'.",
                control.name(), wanted));
      }
      for (FooterFindings.Claim claim : claims) {
        FileLine place = new FileLine(control.name(), claim.origin());
        (claim.figure().isOfBytes() ? bytes.faultOf(claim, place) : rows.faultOf(claim, place))
            .ifPresent(problems::add);
      }
    }
    return new Check(
        CheckType.CONTROL,
        table.name(),
        problems.isEmpty(),
        problems.isEmpty()
            ? Message.of("%s agrees with the table.", control.name())
            : Message.join(" ", problems.stream().limit(MOST_TOLD).toList()));
  }
}
