package tagjoin.pipeline.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tagjoin.common.message.TagjoinException;
import tagjoin.pipeline.Committers;
import tagjoin.pipeline.ProvedRun;
import tagjoin.pipeline.receipts.LastRun;
import tagjoin.pipeline.receipts.Listing;
import tagjoin.pipeline.receipts.Parts;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.plan.JoinStep;
import tagjoin.report.Report;
import tagjoin.report.history.Night;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Side;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Storage;

/** What every {@link Committer} promises. Each implementation has a small subclass. */
public abstract class CommitterContract {
  private static final String JOB =
      "{params: {day: 2026-01-31}, tables: {l: {path: l.csv}, r: {path: r.csv}}, from: l,"
          + " joins: [{table: r, on: k}], %s}";
  protected static final String TONIGHT = "2026-01-31";
  protected static final List<List<String>> FIRST_ROWS = List.of(List.of("1", "a", "p"));

  @TempDir protected Path folder;
  protected Engine engine;
  private JoinStep lastStep;

  /** The job's {@code output}, with ${day}, and any other settings that its committer needs. */
  protected abstract String outputSettings();

  /** Puts something of someone else's at the output's place, or adds it to the output there. */
  protected abstract void addForeignData(Committer output) throws IOException;

  /** Whether what {@link #addForeignData} added is still there, unchanged. */
  protected abstract boolean hasForeignData(Committer output) throws IOException;

  @BeforeEach
  void writeTables() throws IOException {
    // Heartbeats are so rare that a rival with a short timeout takes this run for dead.
    engine = engineWithLockTimeout(3_600_000);
    Files.writeString(folder.resolve("l.csv"), "k,v\n1,a\n2,b\n");
    Files.writeString(folder.resolve("r.csv"), "k,w\n1,p\n");
  }

  @AfterEach
  void close() throws IOException {
    engine.close();
  }

  @Test
  void placeIsVacantUntilTheCommit() throws IOException {
    try (ProvedRun run = prove(TONIGHT)) {
      assertThat(output().isVacant()).isTrue();
      assertThat(output().published()).isEmpty();
      assertThat(output().upToDate(run.provenance(), false)).isEmpty();
      assertThatThrownBy(output()::verify).isInstanceOf(TagjoinException.class);
    }
  }

  @Test
  void commitPublishesTheRowsWithTheirReport() throws IOException {
    Report report = publish(TONIGHT, false);

    assertThat(output().isVacant()).isFalse();
    assertThat(publishedRows()).isEqualTo(FIRST_ROWS);
    assertThat(output().verify())
        .isEqualTo(
            new Verification(report, List.of(), report.files().size(), List.of(), List.of()));
  }

  @Test
  void receiptsArePublishedWithTheRows() throws IOException {
    publish(TONIGHT, false);

    assertThat(rowsOf(LastRun.of(output()).unmatched(null, Side.LEFT)))
        .containsExactly(List.of("l.csv", "3", "absent", "2", "b"));
  }

  @Test
  void outputIsUpToDateOnlyForTheSameInputsAndSettings() throws IOException {
    Report report = publish(TONIGHT, false);
    Report.Provenance same = report.provenance();
    Report.Provenance other =
        new Report.Provenance("other", same.series(), same.build(), same.inputs());

    assertThat(output().upToDate(same, false)).contains(report);
    assertThat(output().upToDate(same, true)).contains(report);
    assertThat(output().upToDate(other, true)).isEmpty();
    assertThatThrownBy(() -> output().upToDate(other, false)).hasMessageContaining("--replace");
  }

  @Test
  void replaceLeavesOnlyTheNewOutput() throws IOException {
    publish(TONIGHT, false);
    changeRightTable();

    Report report = publish(TONIGHT, true);

    assertThat(publishedRows()).containsExactly(List.of("2", "b", "later"));
    assertThat(output().verify())
        .isEqualTo(
            new Verification(report, List.of(), report.files().size(), List.of(), List.of()));
  }

  @Test
  void foreignDataAtTheOutputsPlaceIsNeverReplaced() throws IOException {
    try (ProvedRun run = prove(TONIGHT)) {
      addForeignData(output());

      assertReplaceIsRefused(run);
    }
    assertThat(output().published()).isEmpty();
  }

  @Test
  void outputToWhichForeignDataWasAddedDuringTheRunIsNeverReplaced() throws IOException {
    publish(TONIGHT, false);
    changeRightTable();
    try (ProvedRun run = prove(TONIGHT)) {
      addForeignData(output());

      assertReplaceIsRefused(run);
    }
    assertThat(publishedRows()).isEqualTo(FIRST_ROWS);
  }

  @Test
  void runThatLostItsLockCommitsNothing() throws IOException {
    Report earlier = publish(TONIGHT, false);
    changeRightTable();
    try (ProvedRun paused = prove(TONIGHT);
        Engine rival = engineWithLockTimeout(40)) {
      WorkFolder.lock(output().path(), rival).close();

      assertThatThrownBy(() -> paused.publish(true)).hasMessageContaining("taken over");
    }
    assertThat(publishedRows()).isEqualTo(FIRST_ROWS);
    assertThat(output().verify())
        .isEqualTo(
            new Verification(earlier, List.of(), earlier.files().size(), List.of(), List.of()));
  }

  @Test
  void historyHasOnlyEarlierNightsWithTheLatestFirst() throws IOException {
    Report first = publish("2026-01-29", false);
    Report second = publish("2026-01-30", false);

    assertThat(output().history(jobOf(TONIGHT)).recent())
        .containsExactly(
            new Night(LocalDate.of(2026, 1, 30), second),
            new Night(LocalDate.of(2026, 1, 29), first));
    assertThat(outputOf("2026-01-29").history(jobOf("2026-01-29")).recent()).isEmpty();
  }

  @Test
  void outputWithoutRowsIsPublishedLikeAnyOther() throws IOException {
    publish(TONIGHT, false);
    Files.writeString(folder.resolve("r.csv"), "k,w\n7,none\n");

    Report report = publish(TONIGHT, true);

    assertThat(output().isVacant()).isFalse();
    assertThat(publishedRows()).isEmpty();
    assertThat(output().upToDate(report.provenance(), false)).contains(report);
  }

  private void assertReplaceIsRefused(ProvedRun run) throws IOException {
    assertThatThrownBy(() -> output().upToDate(run.provenance(), true))
        .hasMessageContaining("even --replace");
    assertThatThrownBy(() -> run.publish(true)).hasMessageContaining("even --replace");
    run.commit().recover();
    assertThat(hasForeignData(output())).isTrue();
  }

  private static Engine engineWithLockTimeout(long millis) throws IOException {
    return new Engine(
        new Configuration(),
        Map.of("tagjoin.lock.timeout.ms", String.valueOf(millis)),
        Progress.SILENT);
  }

  protected void changeRightTable() throws IOException {
    Files.writeString(folder.resolve("r.csv"), "k,w\n2,later\n");
  }

  protected JobSpec jobOf(String day) {
    return JobFile.of("job", JOB.formatted(outputSettings()))
        .toJob(Storage.local(folder), Map.of("day", day), null);
  }

  /** A new committer for tonight, which has seen nothing yet. */
  protected Committer output() throws IOException {
    return outputOf(TONIGHT);
  }

  private Committer outputOf(String day) throws IOException {
    return Committers.forWriting(jobOf(day), engine.conf());
  }

  protected ProvedRun prove(String day) throws IOException {
    ProvedRun run = ProvedRun.of(jobOf(day), outputOf(day), engine);
    lastStep = run.summary().steps().get(0);
    return run;
  }

  protected Report publish(String day, boolean replace) throws IOException {
    try (ProvedRun run = prove(day)) {
      Report report = run.publish(replace);
      run.commit().recover();
      return report;
    }
  }

  protected List<List<String>> publishedRows() throws IOException {
    return rowsOf(new Parts(lastStep, output().published().orElseThrow()));
  }

  private static List<List<String>> rowsOf(Listing listing) throws IOException {
    List<List<String>> rows = new ArrayList<>();
    listing.read(row -> rows.add(row.values()));
    return rows;
  }
}
