package tagjoin.plan.carry;

import java.time.LocalDate;
import java.util.List;
import tagjoin.plan.carry.OpenIndex.OpenColumn;
import tagjoin.spec.Side;

/**
 * A join's {@code carry} for one side, with the night that it runs for. Right rows wait only under
 * {@code match}.
 *
 * @param night as in 2026-01-31
 * @param columns those of the side's table, which an open row keeps
 * @param positions where the side's rows have them
 */
public record CarryPlan(
    Side side, int days, String night, List<OpenColumn> columns, List<Integer> positions) {
  /** Whether a row of this age has waited as long as it may. */
  public boolean hasExpired(int age) {
    return age >= days;
  }

  /** The first night of a row of this age. */
  public String since(int age) {
    return LocalDate.parse(night).minusDays(age).toString();
  }
}
