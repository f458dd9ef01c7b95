package tagjoin.plan.carry;

import java.time.LocalDate;
import java.util.List;
import tagjoin.plan.carry.OpenIndex.OpenColumn;

/**
 * A join's {@code carry}, with the night that it runs for.
 *
 * @param night as in 2026-01-31
 * @param columns those of the {@code from} table, which an open row keeps
 * @param positions where the join's left rows have them
 */
public record CarryPlan(int days, String night, List<OpenColumn> columns, List<Integer> positions) {
  /** Whether a row of this age has waited as long as it may. */
  public boolean hasExpired(int age) {
    return age >= days;
  }

  /** The first night of a row of this age. */
  public String since(int age) {
    return LocalDate.parse(night).minusDays(age).toString();
  }
}
