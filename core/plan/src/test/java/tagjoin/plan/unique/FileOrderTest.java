package tagjoin.plan.unique;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileOrderTest {
  @ParameterizedTest
  @CsvSource({
    "o-9.csv, o-10.csv",
    "o-002.csv, o-10.csv.gz",
    "o.csv, o-2.csv",
    "o.psv, o-2.psv",
    "o.v1, o.v2",
    "o (1).csv, o (2).csv",
    "o-1.snappy.parquet, o-2.csv",
    "part-00009.csv, part-00010.csv",
    "o_000099.csv, o_000100.csv",
    "o_20260131.csv, o_20260201.csv",
    "o_202512.csv, o_202601.csv",
    "o_20260131.csv, o_20260131-2.csv",
    "o_20260131-2.csv, o_20260201.csv",
    "o_20260131_3.csv, o_20260201_1.csv",
    "o_20260131_101112.csv, o_20260131_111005.csv",
    "o-2026-01-31-10-11-12.csv, o-2026-01-31-11-10-05.csv",
    "o-2026-01-31-2030.csv, o-2026-02-01-2015.csv",
    "o-2026-1-31.csv, o-2026-2-1.csv",
    "2026-01-31/z.csv, 2026-02-01/a.csv",
    "2026/01/31/o.csv, 2026/02/01/o.csv",
    "year=2026/month=1/day=31/o.csv, year=2026/month=2/day=1/o.csv",
    "batch-1/part-00009.csv, batch-2/part-00000.csv",
    "o_0112.csv, o_0113.csv",
    "feed01.csv, feed02.csv",
    "o_20260131a.csv, o_20260201a.csv",
    "o-1_2f7a4c.csv, o-2_9f3a1c.csv",
    "o_20260131_1230PM.csv, o_20260201_0130PM.csv",
    "2026-01-31/o-1.csv, 2026-01-31/o-2.csv",
    "o-1.zip!b.csv, o-2.zip!a.csv",
    "o.zip!a-1.csv, o.zip!a-2.csv"
  })
  void numbersTellWhichFileIsLater(String earlier, String later) {
    FileOrder order = FileOrder.of(List.of(List.of(later, earlier)));

    assertThat(order.names()).containsExactly(earlier, later);
    assertThat(order.precedes(earlier, later)).isTrue();
    assertThat(order.precedes(later, earlier)).isFalse();
    assertThat(order.last()).contains(later);
  }

  @ParameterizedTest
  @CsvSource({
    "orders.csv, orders.corrected.csv",
    "orders.csv, corrected_orders.csv",
    "orders.csv, orders (1).csv",
    "orders.csv, orders.xlsx",
    "orders.csv, orders.csv.gz",
    "orders.csv, orders-20260131.csv",
    "o-1.csv, o-01.csv",
    "a-1.csv, b-2.csv",
    "o-9f3a1c.csv, o-2f7a4c.csv",
    "A41B07/o.csv, A93B02/o.csv",
    "o_202601312359.csv, o_20260201.csv",
    "o-31-01-2026.csv, o-01-02-2026.csv",
    "o-30-01-2026.csv, o-31-01-2026.csv",
    "o-01.31.26.csv, o-02.01.26.csv",
    "o_31012026.csv, o_01022026.csv",
    "o_310126.csv, o_010226.csv",
    "o_31-01.csv, o_01-02.csv",
    "o_12-2025.csv, o_01-2026.csv",
    "o_3101.csv, o_0102.csv",
    "o_12-31.csv, o_01-01.csv",
    "o_1231.csv, o_0101.csv",
    "o_2026-03-02_0930.csv, o_2026-03-02_2.csv",
    "o 2026-03-02 at 12.05.10 PM.csv, o 2026-03-02 at 1.30.00 PM.csv",
    "o_31_1.csv, o_1_2.csv",
    "o_Q4-26.csv, o_Q1-27.csv",
    "o_d31m01y2026.csv, o_d01m02y2026.csv",
    "day=31/month=01/year=2026/o.csv, day=01/month=02/year=2026/o.csv",
    "o_20260131_1230PM.csv, o_20260131_0130PM.csv",
    "o_31Jan2026.csv, o_01Jan2027.csv",
    "2026/31-01-2026.csv, 2026/01-02-2026.csv",
    "31/01/2026/o.csv, 01/02/2026/o.csv",
    "shop-1_20260201.csv, shop-2_20260131.csv"
  })
  void wordsAndDoubtfulDatesDoNotButAListDoes(String one, String other) {
    FileOrder order = FileOrder.of(List.of(List.of(one, other)));

    assertThat(order.precedes(one, other)).isFalse();
    assertThat(order.precedes(other, one)).isFalse();
    assertThat(order.last()).isEmpty();
    assertThat(FileOrder.of(List.of(List.of(one), List.of(other))).last()).contains(other);
  }
}
