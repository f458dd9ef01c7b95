package tagjoin.system;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tagjoin.catalog.IcebergCatalog;
import tagjoin.common.message.ExitCode;
import tagjoin.pipeline.Committers;
import tagjoin.pipeline.Outcome;
import tagjoin.system.support.Background;
import tagjoin.system.support.Drop;
import tagjoin.system.support.Fault;
import tagjoin.system.support.Fault.Kind;
import tagjoin.system.support.Sandbox;
import tagjoin.system.support.Sweep;

/** What {@link CrashIT} does to a folder, for an Iceberg table and its work folder. */
class IcebergCrashIT {
  private static final int SAMPLED_POINTS = 5;
  private static final String PUBLISHING = "write .*metadata\\.json|delete .*_tagjoin_reports.*";
  private static final int ROWS = 10;
  private static final List<String> OLD = Drop.joined(ROWS, "old");
  private static final List<String> NEW = Drop.joined(ROWS, "new");

  static Stream<Arguments> ways() {
    return Stream.concat(
        Stream.of(Arguments.of(false, false, Kind.CRASH), Arguments.of(true, true, Kind.CRASH)),
        Arrays.stream(Kind.values()).map(kind -> Arguments.of(false, true, kind)));
  }

  @ParameterizedTest(name = "on HDFS: {0}, replace: {1}, {2}")
  @MethodSource("ways")
  void partitionIsWholeAfterEachFaultAndASecondRunFinishes(boolean hdfs, boolean replace, Kind kind)
      throws Exception {
    List<String> steps = Sweep.stepsOf(prepare(hdfs, replace), kind, replace);
    assertThat(steps).anyMatch(step -> step.endsWith("metadata.json"));

    Sweep.over(
        "iceberg hdfs=%s replace=%s %s".formatted(hdfs, replace, kind),
        steps,
        PUBLISHING,
        SAMPLED_POINTS,
        point -> {
          Drop drop = prepare(hdfs, replace);
          Fault fault = new Fault(drop.root(), kind, point);
          if (kind == Kind.SLEEP) {
            overtakeASleeper(drop, fault);
          } else {
            failAndRunAgain(drop, fault, replace);
          }
          drop.fs().delete(drop.root(), true);
        });
  }

  private static Drop prepare(boolean hdfs, boolean replace) throws IOException {
    Drop drop = (hdfs ? Drop.onHdfs() : Drop.onDisk()).fill(ROWS, "old");
    drop.put(
        "job.yaml",
        Drop.JOB.replace("path: out", "iceberg: s.t, partition: {day: one}")
            + "catalog: {type: jdbc, uri: 'jdbc:sqlite:%s/db', warehouse: lake}"
                .formatted(Sandbox.folder("catalog")));
    if (replace) {
      Drop.assertPublished(drop.run(false));
    }
    return drop.put("left.csv", Drop.left(ROWS, "new"));
  }

  private static void failAndRunAgain(Drop drop, Fault fault, boolean replace) throws IOException {
    Outcome first = drop.run(new Configuration(), fault.settings(), replace, new ArrayList<>());
    assertThat(first.exit())
        .as(() -> String.valueOf(first.failure()))
        .isIn(ExitCode.DONE, ExitCode.BROKEN);
    assertThat(verifiedRows(drop))
        .isIn(first.exit() == ExitCode.DONE ? NEW : replace ? OLD : List.of(), NEW);

    Drop.assertPublished(drop.run(replace));
    assertThat(verifiedRows(drop)).isEqualTo(NEW);
    assertThat(drop.has("tagjoin-work/s.t/_tagjoin/day=one")).isFalse();
  }

  private static void overtakeASleeper(Drop drop, Fault fault) throws Exception {
    CompletableFuture<Outcome> sleeper =
        Background.start(
            () -> drop.run(new Configuration(), fault.settings(), true, new ArrayList<>()));
    CompletableFuture.anyOf(fault.reached(), sleeper).get();
    assertThat(verifiedRows(drop)).isIn(OLD, NEW);
    Drop.assertPublished(drop.put("left.csv", Drop.left(ROWS, "newest")).run(true));
    fault.wake();
    sleeper.get();

    assertThat(verifiedRows(drop)).isEqualTo(Drop.joined(ROWS, "newest"));
  }

  /**
   * The table's rows as Iceberg's own reader gives them, once its report has been found to agree.
   */
  private static List<String> verifiedRows(Drop drop) throws IOException {
    List<String> rows = new ArrayList<>();
    Configuration conf = drop.fs().getConf();
    try (IcebergCatalog catalog = new IcebergCatalog(drop.job().catalog(), conf)) {
      Optional<Table> table = catalog.load("s.t");
      if (table.isPresent()) {
        assertThat(Committers.forWriting(drop.job(), conf).verify().problems()).isEmpty();
        try (CloseableIterable<Record> records = IcebergGenerics.read(table.get()).build()) {
          records.forEach(
              row ->
                  rows.add(
                      Stream.of("k", "v", "w")
                          .map(column -> Objects.toString(row.getField(column), ""))
                          .collect(joining(","))));
        }
      }
    }
    Collections.sort(rows);
    return rows;
  }
}
