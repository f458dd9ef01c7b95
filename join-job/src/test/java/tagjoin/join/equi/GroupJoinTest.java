package tagjoin.join.equi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tagjoin.join.Rig;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.TaskContext;
import tagjoin.spec.JoinType;
import tagjoin.spec.Side;
import tagjoin.spec.Strategy;

class GroupJoinTest {
  @TempDir Path scratch;
  private final Rig rig = new Rig();

  private GroupJoin join(JoinSettings settings, List<String> left, List<String> right)
      throws IOException {
    GroupJoin join =
        new GroupJoin(settings, rig, new TaskContext(scratch, () -> {}, (name, own) -> own));
    join.right(false).accept(Rig.block(right));
    join.left().accept(Rig.block(left));
    join.endGroup();
    return join;
  }

  private static List<String> rows(Random random, int keys, String value) {
    return IntStream.range(0, 300)
        .mapToObj(
            i -> (i % 30 == 0 ? "" : random.nextInt(keys)) + "," + value + i + "x".repeat(300))
        .toList();
  }

  private static List<String> partners(String row, List<String> others) {
    String key = row.substring(0, row.indexOf(',') + 1);
    return others.stream().filter(other -> key.length() > 1 && other.startsWith(key)).toList();
  }

  static Stream<Arguments> everyTypeInOnePassAndInMany() {
    return Arrays.stream(JoinType.values())
        .flatMap(type -> Stream.of(Arguments.of(type, false), Arguments.of(type, true)));
  }

  @ParameterizedTest
  @MethodSource("everyTypeInOnePassAndInMany")
  void givesWhatNestedLoopsGive(JoinType type, boolean spill) throws IOException {
    Random random = new Random(1);
    List<String> left = rows(random, 200, "v");
    List<String> right = rows(random, 150, "w");
    List<String> result = new ArrayList<>();
    List<String> setAside = new ArrayList<>();
    for (String row : left) {
      List<String> partners = partners(row, right);
      if (partners.isEmpty()) {
        setAside.add("left " + row);
        result.addAll(
            type == JoinType.ANTI
                ? List.of(row)
                : type == JoinType.LEFT || type == JoinType.FULL ? List.of(row + ",") : List.of());
      } else if (type == JoinType.SEMI) {
        result.add(row);
      } else if (type != JoinType.ANTI) {
        partners.forEach(partner -> result.add(row + partner.substring(partner.indexOf(','))));
      }
    }
    for (String row : right.stream().filter(row -> partners(row, left).isEmpty()).toList()) {
      setAside.add("right " + row);
      result.addAll(
          type == JoinType.RIGHT || type == JoinType.FULL
              ? List.of(row.replace(",", ",,"))
              : List.of());
    }

    GroupJoin join =
        join(
            Rig.settings("type: " + type, Strategy.BUCKETED, spill ? 20_000 : 1 << 24, 1),
            left,
            right);

    assertThat(rig.result).containsExactlyInAnyOrderElementsOf(result);
    assertThat(rig.setAside).containsExactlyInAnyOrderElementsOf(setAside);
    assertThat(join.spilledRows() > 0).isEqualTo(spill);
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void copyOfARowWhoseKeyIsSpreadIsNeverCalledUnmatched() throws IOException {
    join(
        Rig.settings(
            "type: full",
            Strategy.BUCKETED,
            1 << 24,
            2,
            Rig.hot("1", Side.LEFT),
            Rig.hot("2", Side.RIGHT)),
        List.of("2,copy", "3,a"),
        List.of("1,copy", "4,p"));

    assertThat(rig.result).containsExactlyInAnyOrder("3,a,", "4,,p");
    assertThat(rig.setAside).containsExactlyInAnyOrder("left 3,a", "right 4,p");
  }

  @Test
  void groupsShareNothing() throws IOException {
    GroupJoin join =
        join(
            Rig.settings("type: inner", Strategy.REPARTITION, 1 << 24, 1),
            List.of("1,a"),
            List.of("1,p"));
    join.left().accept(Rig.block(List.of("1,b")));
    join.endGroup();

    assertThat(rig.result).containsExactly("1,a,p");
    assertThat(rig.setAside).containsExactly("left 1,b");
  }
}
