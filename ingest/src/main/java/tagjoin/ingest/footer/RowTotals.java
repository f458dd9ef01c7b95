package tagjoin.ingest.footer;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Message;
import tagjoin.data.row.Origins;
import tagjoin.data.type.Column;
import tagjoin.spec.TableSettings;

/**
 * The count and the sums of some rows, to which the claims of a footer or of a control file are
 * held.
 *
 * @param claimant "footer" or "control file"
 * @param whole what the rows are those of: "file" or "table"
 * @param records the rows, with the rejected ones
 */
public record RowTotals(
    String claimant,
    String whole,
    List<Column> columns,
    TableSettings settings,
    Origins origins,
    long records,
    FooterFindings found) {
  private static final int LONG_FOR_A_COUNT = 10;

  /** What is wrong with a count of rows or a sum that stands at {@code place}, if anything. */
  public Optional<Message> faultOf(FooterFindings.Claim claim, FileLine place) {
    String column = claim.figure().column();
    return Optional.ofNullable(column == null ? wrongCount(claim) : wrongSum(claim, column, place))
        .map(fault -> Message.of("%s: %s", place, fault));
  }

  private @Nullable Message wrongCount(FooterFindings.Claim claim) {
    BigInteger claimed = claim.wholeNumber().subtract(BigInteger.valueOf(claim.figure().more()));
    return claimed.equals(BigInteger.valueOf(records))
        ? null
        : Message.of(
            "The %s counts %,d rows, but the %s has %,d. Fetch it again; if the count includes the"
                + " header or the footer, write it as in {rows+1}.%s",
            claimant,
            claimed,
            whole,
            records,
            claim.figure().width() == 0 && claim.written().length() >= LONG_FOR_A_COUNT
                ? " If figures stand side by side, give each its width, as in {rows:6}{sum:12"
                    + " amount}."
                : "");
  }

  private @Nullable Message wrongSum(FooterFindings.Claim claim, String column, FileLine place) {
    int position = ControlSums.positionOf(column, columns);
    BigDecimal claimed = ControlSums.number(columns.get(position).type(), claim.written());
    Long unreadable = found.firstUnreadable(column);
    if (claimed == null || unreadable != null) {
      return Message.of(
          "The %s's sum of '%s' cannot be checked, since %s has no number there, or was rejected."
              + " Fix that line, or declare the column's 'decimal' and 'thousands' under 'types'.",
          claimant, column, claimed == null ? place : origins.placeOf(requireNonNull(unreadable)));
    }
    // Beside a column with implied decimals, a sum without a point has them too.
    int implied = settings.impliedDecimalsIn(columns).getOrDefault(position, 0);
    BigDecimal asValues = claim.written().contains(".") ? claimed : claimed.movePointLeft(implied);
    return found.addsUpTo(column, asValues)
        ? null
        : Message.of(
            "The %s gives %s as the sum of '%s', but the rows add up to %s. A row is missing or"
                + " changed; fetch the %s again.",
            claimant,
            Message.ofValues(asValues.toPlainString()),
            column,
            Message.ofValues(found.sumOf(column).toPlainString()),
            whole);
  }
}
