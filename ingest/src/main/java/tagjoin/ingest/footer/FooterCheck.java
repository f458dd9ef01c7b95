package tagjoin.ingest.footer;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.data.row.Origins;
import tagjoin.data.type.Column;
import tagjoin.plan.result.Check;
import tagjoin.plan.result.RecordMessage;
import tagjoin.spec.CheckType;
import tagjoin.spec.TableSettings;

/**
 * Checks each file of a table against the table's {@code footer}. The file must end in the declared
 * footer and agree with its counts and sums. If none is declared, the file must not seem to have
 * one.
 */
public final class FooterCheck {
  private static final int MOST_TOLD = 3;

  private final List<Column> columns;
  private final TableSettings settings;
  private final Origins origins;
  private final List<Message> problems = new ArrayList<>();
  private int files;

  public FooterCheck(List<Column> columns, TableSettings settings, Origins origins) {
    this.columns = columns;
    this.settings = settings;
    this.origins = origins;
  }

  /** {@code records} are the file's rows, with the rejected ones. */
  public void add(String file, boolean declared, long records, FooterFindings found) {
    RecordMessage undeclared = found.undeclared();
    RecordMessage missing = found.missing();
    List<FooterFindings.Claim> claims = found.claims();
    if (undeclared != null) {
      problems.add(undeclared.at(origins));
    } else if (claims != null) {
      files++;
      RowTotals totals =
          new RowTotals("footer", "file", columns, settings, origins, records, found);
      claims.forEach(
          claim -> totals.faultOf(claim, origins.placeOf(claim.origin())).ifPresent(problems::add));
    } else if (declared) {
      problems.add(
          Message.of(
              "%s, so the file may be cut short. Fetch it again, or correct the table's 'footer'.",
              missing == null
                  ? Message.of("%s does not end in its footer", file)
                  : missing.at(origins)));
    }
  }

  /** Empty if the table declares no footer and seems to have none. */
  public Optional<Check> result(String table) {
    if (problems.isEmpty()) {
      Message agrees =
          Message.of(
              "The footer of %s is there, and agrees with the rows.", Phrases.count(files, "file"));
      return files == 0
          ? Optional.empty()
          : Optional.of(new Check(CheckType.FOOTER, table, true, agrees));
    }
    Message first = Message.join(" ", problems.stream().limit(MOST_TOLD).toList());
    return Optional.of(
        new Check(
            CheckType.FOOTER,
            table,
            false,
            problems.size() <= MOST_TOLD
                ? first
                : Message.of("%s And %,d more like that.", first, problems.size() - MOST_TOLD)));
  }
}
