package tagjoin.core.receipt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import tagjoin.core.row.Row;

class FormulaGuardTest {
  @Test
  void formulasGetAnApostropheAndPlainNumbersDoNot() {
    Row row =
        Row.of(Arrays.asList("=1+1", "-7.5", "+1e3", "-1+2", "@a", " =x", "\tx", null, "a=b", "+"));

    assertThat(new FormulaGuard().of(row).values())
        .containsExactly("'=1+1", "-7.5", "+1e3", "'-1+2", "'@a", "' =x", "'\tx", "", "a=b", "'+");
  }
}
