package tagjoin.ingest.footer;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.data.row.Origins;
import tagjoin.data.type.Column;
import tagjoin.plan.result.Check;
import tagjoin.plan.result.RecordMessage;
import tagjoin.spec.CheckType;

/**
 * Checks each file of a table against the table's {@code footer}. The file must end in the declared
 * footer and agree with its counts and sums. If none is declared, the file must not seem to have
 * one.
 */
public final class FooterCheck {
  private static final int MOST_TOLD = 3;

  private final List<Column> columns;
  private final Origins origins;
  private final List<Message> problems = new ArrayList<>();
  private int files;

  public FooterCheck(List<Column> columns, Origins origins) {
    this.columns = columns;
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
      for (FooterFindings.Claim claim : claims) {
        Message problem =
            claim.column() == null
                ? wrongCount(claim, records)
                : wrongSum(claim, claim.column(), found);
        if (problem != null) {
          problems.add(new RecordMessage(claim.origin(), problem).at(origins));
        }
      }
    } else if (declared) {
      problems.add(
          Message.of(
              "%s, so the file may be cut short. Fetch it again, or correct the table's 'footer'.",
              missing == null
                  ? Message.of("%s does not end in its footer", file)
                  : missing.at(origins)));
    }
  }

  private static @Nullable Message wrongCount(FooterFindings.Claim claim, long records) {
    BigInteger claimed =
        new BigInteger(claim.written().replaceAll("\\D", ""))
            .subtract(BigInteger.valueOf(claim.more()));
    return claimed.equals(BigInteger.valueOf(records))
        ? null
        : Message.of(
            "The footer counts %,d rows, but the file has %,d. Fetch it again; if the count"
                + " includes the header or the footer, write it as in {rows+1}.",
            claimed, records);
  }

  private @Nullable Message wrongSum(
      FooterFindings.Claim claim, String column, FooterFindings found) {
    BigDecimal claimed =
        ControlSums.number(
            columns.get(ControlSums.positionOf(column, columns)).type(), claim.written());
    Long unreadable =
        claimed == null ? Long.valueOf(claim.origin()) : found.firstUnreadable(column);
    if (claimed == null || unreadable != null) {
      return Message.of(
          "The footer's sum of '%s' cannot be checked, since %s has no number there. Fix that line,"
              + " or declare the column's 'decimal' and 'thousands' under 'types'.",
          column, origins.placeOf(requireNonNull(unreadable)));
    }
    return found.addsUpTo(column, claimed)
        ? null
        : Message.of(
            "The footer gives %s as the sum of '%s', but the rows add up to %s. A row is missing or"
                + " changed; fetch the file again.",
            Message.ofValues(claimed.toPlainString()),
            column,
            Message.ofValues(found.sumOf(column).toPlainString()));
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
