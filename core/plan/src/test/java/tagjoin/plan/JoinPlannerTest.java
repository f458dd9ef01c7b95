package tagjoin.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import tagjoin.data.type.Column;
import tagjoin.plan.column.UnknownColumn;
import tagjoin.spec.yaml.JobFile;

class JoinPlannerTest {
  private static final Map<String, String> COLUMNS =
      Map.of("a", "K,name,b_name,X,x", "b", "k,name,region", "c", "region,name");

  private static List<String> header(String type, String secondKey, String select) {
    String job =
        """
        tables: {a: {path: a}, b: {path: b}, c: {path: c}}
        from: a
        joins: [{table: b, type: %s, on: [k]}, {table: c, on: [%s]}]
        output: {path: out%s}
        """
            .formatted(type, secondKey, select.isEmpty() ? "" : ", select: [" + select + "]");
    List<JoinStep> steps =
        JoinPlanner.plan(
            JobFile.of("job", job).toJob(new Path("file:/"), Map.of(), null),
            table -> Arrays.stream(COLUMNS.get(table).split(",", -1)).map(Column::string).toList());
    return Column.names(steps.get(1).columns());
  }

  @Test
  void keysOfOneNameMergeAndOtherClashesGetTheirTablesName() {
    assertThat(header("full", "region", ""))
        .containsExactly("K", "name", "b_name", "X", "x", "b_name_2", "region", "c_name");
  }

  @Test
  void selectKeepsOwnNamesUntilTheyClash() {
    assertThat(header("left", "b.region", "b.k, c.name, b.name, x as small, c_name"))
        .containsExactly("k", "name", "b_name", "small", "c_name");
    assertThat(header("left", "region", "c.*")).containsExactlyInAnyOrder("region", "name");
  }

  @Test
  void wrongNamesAreRefusedWithTheCandidates() {
    assertThatThrownBy(() -> header("left", "name", ""))
        .hasMessageContaining("'name' is ambiguous. Write one of a.name, b.name");
    assertThatThrownBy(() -> header("left", "regoin=region", ""))
        .isInstanceOfSatisfying(
            UnknownColumn.class,
            unknown -> assertThat(unknown.search().known()).contains("region"));
    assertThatThrownBy(() -> header("semi", "region", ""))
        .hasMessageContaining("no column 'region' in a");
    assertThatThrownBy(() -> header("left", "region", "k as n, x as N"))
        .hasMessageContaining("two columns called 'N'");
  }
}
