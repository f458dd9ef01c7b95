package tagjoin.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FileOrderTest {
  @Test
  void pathComesFirstAndThenNamesWithoutExtensionsAndWithNumbers() {
    List<String> first =
        List.of(
            "d/9/z.csv",
            "d/10/o.csv",
            "d/10/o (1).csv",
            "d/10/o-2.csv.gz",
            "d/10/o-010.csv",
            "d/10/o-11.zip!a.csv",
            "d/10/o_fixed.csv",
            "d/10-late/a.csv");
    List<String> shuffled = new ArrayList<>(first);
    Collections.shuffle(shuffled, new Random(1));

    assertThat(FileOrder.of(List.of(shuffled, List.of("a.csv"))))
        .startsWith(first.toArray(String[]::new))
        .endsWith("a.csv");
  }
}
