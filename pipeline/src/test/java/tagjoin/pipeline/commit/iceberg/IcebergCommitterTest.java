package tagjoin.pipeline.commit.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.catalog.IcebergCatalog;
import tagjoin.catalog.TableSnapshot;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.Column;
import tagjoin.pipeline.ProvedRun;
import tagjoin.pipeline.commit.Committer;
import tagjoin.pipeline.commit.CommitterContract;
import tagjoin.spec.IcebergTable;
import tagjoin.storage.InParallel;

class IcebergCommitterTest extends CommitterContract {
  private static final String FOREIGN = "/someone/elses.parquet";

  private String work = "work";

  @Override
  protected String outputSettings() {
    return "catalog: {type: jdbc, uri: 'jdbc:sqlite:catalog.db', warehouse: lake}, output: {iceberg: s.t, partition: {day: '${day}'}, work: %s}"
        .formatted(work);
  }

  private IcebergCatalog catalog() throws IOException {
    return new IcebergCatalog(jobOf(TONIGHT).catalog(), engine.conf());
  }

  @Override
  protected void addForeignData(Committer output) throws IOException {
    try (IcebergCatalog catalog = catalog()) {
      if (catalog.load("s.t").isEmpty()) {
        OutputColumns columns =
            new OutputColumns(jobOf(TONIGHT).output().iceberg(), List.of(Column.string("k")));
        catalog
            .create("s.t", columns.newSchema(), columns.partitionsOf(columns.newSchema()))
            .commitTransaction();
      }
      append(catalog.load("s.t").orElseThrow(), TONIGHT);
    }
  }

  /** Nothing reads the file, so it need not exist. */
  private static void append(Table table, String day) {
    table
        .newAppend()
        .appendFile(
            DataFiles.builder(table.spec())
                .withPath(FOREIGN)
                .withPartitionPath("day=" + day)
                .withFileSizeInBytes(9)
                .withRecordCount(9)
                .build())
        .commit();
  }

  @Override
  protected boolean hasForeignData(Committer output) throws IOException {
    try (IcebergCatalog catalog = catalog()) {
      return TableSnapshot.scan(
              catalog.load("s.t").orElseThrow(), new IcebergTable("s.t", Map.of()))
          .stream()
          .anyMatch(task -> task.file().location().equals(FOREIGN));
    }
  }

  private ProvedRun proveIn(String folder, String day) throws IOException {
    work = folder;
    return prove(day);
  }

  private long filesCalled(String pattern) throws IOException {
    try (Stream<java.nio.file.Path> files = Files.walk(folder.resolve("lake"))) {
      return files.filter(file -> file.getFileName().toString().matches(pattern)).count();
    }
  }

  @ParameterizedTest
  @CsvSource({"true,1", "false,1", "false,7"})
  void ofRunsThatRaceForAPartitionOneCommitsAndTheOthersSaySo(boolean tableExists, int key)
      throws Exception {
    if (tableExists) {
      publish("2026-01-30", false);
    }
    // With the key 7 no row matches, so no run adds a file.
    Files.writeString(folder.resolve("r.csv"), "k,w\n" + key + ",p\n");
    List<ProvedRun> runs =
        List.of(proveIn("a", TONIGHT), proveIn("b", TONIGHT), proveIn("c", TONIGHT));

    List<String> endings = InParallel.map(runs, runs.size(), IcebergCommitterTest::endingOf);

    assertThat(endings)
        .containsOnlyOnce("published")
        .filteredOn(ending -> ending.startsWith("Another run has published s.t/day=" + TONIGHT))
        .hasSize(2);
    assertThat(output().verify().problems()).isEmpty();
    assertThat(publishedRows()).isEqualTo(key == 1 ? FIRST_ROWS : List.of());
    assertThat(filesCalled("_report.json")).isEqualTo(tableExists ? 2 : 1);
    assertThat(filesCalled("part-.*")).isEqualTo((tableExists ? 1 : 0) + (key == 1 ? 1 : 0));
  }

  @Test
  void runsThatRaceToMakeTheTableForDifferentNightsAllCommit() throws Exception {
    List<ProvedRun> runs = List.of(prove("2026-01-29"), prove("2026-01-30"), prove(TONIGHT));

    assertThat(InParallel.map(runs, runs.size(), IcebergCommitterTest::endingOf))
        .containsOnly("published");

    assertThat(output().history(jobOf(TONIGHT)).recent()).hasSize(2);
    assertThat(output().verify().problems()).isEmpty();
    assertThat(filesCalled("part-.*")).isEqualTo(3);
  }

  private static String endingOf(ProvedRun run) throws IOException {
    try (run) {
      try {
        run.publish(false);
        return "published";
      } catch (TagjoinException refusal) {
        return refusal.getMessage();
      } finally {
        run.commit().recover();
      }
    }
  }

  @Test
  void someoneElsesCommitToAnotherPartitionIsKept() throws IOException {
    publish(TONIGHT, false);
    changeRightTable();
    try (ProvedRun run = prove(TONIGHT);
        IcebergCatalog catalog = catalog()) {
      append(catalog.load("s.t").orElseThrow(), "2026-01-01");

      run.publish(true);
    }
    assertThat(publishedRows()).containsExactly(List.of("2", "b", "later"));
    assertThat(hasForeignData(output())).isTrue();
  }
}
