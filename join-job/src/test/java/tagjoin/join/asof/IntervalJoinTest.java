package tagjoin.join.asof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.join.Rig;
import tagjoin.join.operator.Emitter;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.TaskContext;
import tagjoin.plan.JoinKind;
import tagjoin.plan.asof.AsOfPlan;
import tagjoin.spec.Side;
import tagjoin.spec.Strategy;

/** Tests {@link IntervalSweep} and {@link IntervalTable} on l(k, t) and r(k, s, e). */
class IntervalJoinTest {
  enum Method {
    SWEEP,
    SWEEP_FROM_DISK,
    TABLE
  }

  /** The ways in which a right row can end. */
  enum End {
    BEFORE(", before: e"),
    THROUGH(", through: e"),
    WITHIN(", within: 4"),
    NEXT_START("");

    private final String setting;

    End(String setting) {
      this.setting = setting;
    }
  }

  private record Event(int key, int time) {
    String text() {
      return key + "," + time;
    }
  }

  /** A right row. An open one has null in its end column. */
  private record Version(int key, int start, int end, boolean open) {
    String times() {
      return start + "," + (open ? "" : end);
    }

    String text() {
      return key + "," + times();
    }
  }

  @TempDir Path scratch;
  private final Rig rig = new Rig();
  private final Random random = new Random(1);

  // Times are close together, so that many fall on a start or an end. Key 0 is only on the left,
  // and key 8 only on the right.
  private final List<Event> events =
      Stream.generate(() -> new Event(random.nextInt(8), random.nextInt(100))).limit(120).toList();
  private final List<Version> versions = versions(150);

  static Stream<Arguments> everyMethodAndEnd() {
    return Stream.of(Method.values())
        .flatMap(method -> Stream.of(End.values()).map(end -> Arguments.of(method, end)));
  }

  @ParameterizedTest
  @MethodSource("everyMethodAndEnd")
  void leftJoinGivesWhatNestedLoopsGive(Method method, End end) throws IOException {
    // A filtered version matches nothing, but still ends the one before it.
    List<Version> filtered = end == End.NEXT_START ? versions(40) : List.of();
    List<Version> all = Stream.concat(versions.stream(), filtered.stream()).toList();
    List<String> result = new ArrayList<>();
    for (Event event : events) {
      List<Version> valid =
          versions.stream().filter(version -> matches(event, version, end, all)).toList();
      valid.forEach(version -> result.add(event.text() + "," + version.times()));
      if (valid.isEmpty()) {
        result.add(event.text() + ",,");
      }
    }

    join(method, "type: left, checks: {cardinality: many-to-many}", end, filtered);

    assertThat(rig.result.stream().sorted().toList()).isEqualTo(result.stream().sorted().toList());
    assertThat(rig.setAside.stream().sorted().toList()).isEqualTo(unmatched(end, all));
    assertThat(scratch).isEmptyDirectory();
  }

  @ParameterizedTest
  @MethodSource("everyMethodAndEnd")
  void semiJoinWritesEachMatchedLeftRowOnce(Method method, End end) throws IOException {
    join(method, "type: semi, checks: {cardinality: many-to-many}", end, List.of());

    assertThat(rig.result)
        .containsExactlyInAnyOrderElementsOf(
            events.stream()
                .filter(
                    event ->
                        versions.stream()
                            .anyMatch(version -> matches(event, version, end, versions)))
                .map(Event::text)
                .toList());
    assertThat(rig.setAside.stream().sorted().toList()).isEqualTo(unmatched(end, versions));
  }

  @ParameterizedTest
  @EnumSource(Method.class)
  void secondValidRowIsRefusedUnlessTheJobAllowsOverlaps(Method method) {
    assertThatThrownBy(() -> join(method, "type: left", End.BEFORE, List.of()))
        .hasMessageContaining("Two rows of 'r'");
  }

  private List<Version> versions(int count) {
    return random
        .ints(count, 0, 100)
        .mapToObj(
            start ->
                new Version(
                    1 + random.nextInt(8),
                    start,
                    start + random.nextInt(15),
                    random.nextInt(20) == 0))
        .toList();
  }

  private static boolean matches(Event event, Version version, End end, List<Version> all) {
    if (event.key() != version.key() || event.time() < version.start()) {
      return false;
    }
    return switch (end) {
      case BEFORE -> version.open() || event.time() < version.end();
      case THROUGH -> version.open() || event.time() <= version.end();
      case WITHIN -> event.time() <= version.start() + 4 && isLatest(event, version, all);
      case NEXT_START -> isLatest(event, version, all);
    };
  }

  private static boolean isLatest(Event event, Version version, List<Version> all) {
    return all.stream()
        .filter(other -> other.key() == version.key())
        .noneMatch(other -> other.start() > version.start() && other.start() <= event.time());
  }

  private List<String> unmatched(End end, List<Version> all) {
    Stream<String> left =
        events.stream()
            .filter(
                event -> versions.stream().noneMatch(version -> matches(event, version, end, all)))
            .map(event -> "left " + event.text());
    Stream<String> right =
        versions.stream()
            .filter(
                version -> events.stream().noneMatch(event -> matches(event, version, end, all)))
            .map(version -> "right " + version.text());
    return Stream.concat(left, right).sorted().toList();
  }

  private void join(Method method, String options, End end, List<Version> filtered)
      throws IOException {
    JoinSettings settings =
        Rig.settings(
            options + ", as_of: {left: t, from: s" + end.setting + "}",
            table -> table.equals("l") ? integers("k", "t") : integers("k", "s", "e"),
            Strategy.BUCKETED,
            method == Method.SWEEP_FROM_DISK ? 20_000 : 1 << 24,
            1);
    AsOfPlan plan = ((JoinKind.AsOfJoin) settings.step().kind()).plan();
    TaskContext task = new TaskContext(scratch, () -> {}, (name, own) -> own);
    Emitter emitter = new Emitter(settings.step(), rig);
    IntervalSorter sorter = new IntervalSorter(settings, plan, task);
    Bytes left = Rig.block(events.stream().map(Event::text).toList());
    add(sorter, Side.RIGHT, false, Rig.block(versions.stream().map(Version::text).toList()));
    add(sorter, Side.RIGHT, true, Rig.block(filtered.stream().map(Version::text).toList()));
    if (method == Method.TABLE) {
      IntervalTable table = new IntervalTable(plan, UnaryOperator.identity());
      sorter.drainTo(table);
      IntervalProbe probe =
          new IntervalProbe(settings, plan, table, settings.step().rightToKeep(), rig);
      probe.left().accept(left);
      table.drainUnmatched(probe.finish(), row -> emitter.unmatched(Side.RIGHT, row));
    } else {
      add(sorter, Side.LEFT, false, left);
      sorter.drainTo(new IntervalSweep(settings, plan, emitter, task));
    }
    assertThat(sorter.spilled() > 0).isEqualTo(method == Method.SWEEP_FROM_DISK);
  }

  private static void add(IntervalSorter sorter, Side side, boolean filtered, Bytes block)
      throws IOException {
    Block.rowsTo(
            sorter.rowsOf(
                side,
                filtered,
                row -> {
                  throw new AssertionError("Every row has a key and a time");
                }))
        .accept(block);
  }

  private static List<Column> integers(String... names) {
    return Stream.of(names)
        .map(name -> new Column(name, ColumnType.of(ColumnType.Kind.INTEGER)))
        .toList();
  }
}
