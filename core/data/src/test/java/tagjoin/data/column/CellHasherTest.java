package tagjoin.data.column;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import tagjoin.data.column.CellHasher.Cell;
import tagjoin.data.row.Row;
import tagjoin.data.type.ColumnType;

class CellHasherTest {
  private static final ColumnType INTEGER = new ColumnType(ColumnType.Kind.INTEGER, 64, 0);

  private final CellHasher hasher =
      new CellHasher(
          List.of(
              new Cell(0, 0, INTEGER),
              new Cell(1, 1, INTEGER),
              new Cell(2, 2, ColumnType.STRING),
              new Cell(3, 3, ColumnType.STRING)),
          4);

  private long sum(String... values) {
    return hasher.sumOf(Row.of(Arrays.asList(values)));
  }

  @Test
  void typedValueHasOneHashHoweverItIsSpeltButTextDoesNot() {
    assertThat(sum("007", "1.0", "7", null))
        .isEqualTo(sum("7", "1", "7", null))
        .isNotEqualTo(sum("7", "1", "007", null));
  }

  @Test
  void nullsZerosEmptyStringsAndValuesThatChangeColumnsAllDiffer() {
    assertThat(
            List.of(
                sum(null, null, null, null),
                sum("0", null, null, null),
                sum(null, "0", null, null),
                sum(null, null, "", null),
                sum(null, null, null, ""),
                sum("1", "2", "a", "b"),
                sum("2", "1", "a", "b"),
                sum("1", "2", "b", "a"),
                sum("1", "2", "ab", "")))
        .doesNotHaveDuplicates();
  }
}
