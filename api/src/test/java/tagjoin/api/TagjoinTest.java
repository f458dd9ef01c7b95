package tagjoin.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TagjoinTest {
  private static final String JOB =
      """
      name: nightly
      tables:
        orders: {path: "in/${day}.csv"}
        customers: {path: customers.csv}
      from: orders
      joins: [{table: customers, type: left, on: [id]}]
      output: {path: "out/${day}"}
      """;

  @TempDir Path folder;
  private final Tagjoin tagjoin = Tagjoin.builder().build();

  @BeforeEach
  void writeTheFiles() throws IOException {
    Files.createDirectory(folder.resolve("in"));
    Files.writeString(folder.resolve("in/2026-01-01.csv"), "id,item\n1,tea\n9,jam\n");
    Files.writeString(folder.resolve("customers.csv"), "id,name\n1,Ada\n2,Bo\n");
    Files.writeString(folder.resolve("job.yaml"), JOB);
  }

  private Job night(String day) {
    return Job.read(folder.resolve("job.yaml")).withParam("day", day);
  }

  private static List<String> linesOf(Rows rows) throws IOException {
    List<String> lines = new ArrayList<>();
    rows.forEach(values -> lines.add(String.join(",", values)));
    return lines;
  }

  @Test
  void runPublishesAndThenIsUpToDate() throws IOException {
    RunResult first = tagjoin.run(night("2026-01-01"));

    assertThat(first.status()).isEqualTo(RunResult.Status.PUBLISHED);
    assertThat(first.problems()).isEmpty();
    assertThat(first.report().joins().get(0).left().unmatched()).isEqualTo(1);
    assertThat(linesOf(first.rows())).containsExactlyInAnyOrder("1,tea,Ada", "9,jam,");
    assertThat(folder.resolve("out/2026-01-01/_report.json"))
        .content()
        .contains("\"published\"")
        .doesNotContain("error_code");
    assertThat(tagjoin.run(night("2026-01-01")).status()).isEqualTo(RunResult.Status.UP_TO_DATE);
  }

  @Test
  void publishedNightCanBeVerifiedListedAndLookedInto() throws IOException {
    assertThat(tagjoin.plan(night("2026-01-01"), false).columns())
        .extracting(JobPlan.OutputColumn::name)
        .containsExactly("id", "item", "name");
    tagjoin.run(night("2026-01-01"));
    String out = folder.resolve("out/2026-01-01").toString();

    assertThat(tagjoin.history(Job.read(folder.resolve("job.yaml"))))
        .extracting(PastRun::night)
        .containsExactly("2026-01-01");
    assertThat(linesOf(tagjoin.receipts(out).unmatchedLeft(null)))
        .containsExactly("in/2026-01-01.csv,3,absent,9,jam");
    assertThat(linesOf(tagjoin.receipts(out).unmatchedRight("customers")))
        .containsExactly("customers.csv,3,absent,2,Bo");
    assertThat(tagjoin.verify(out).get(0).differences()).isEmpty();
    Files.delete(Path.of(out, "part-00000.csv"));
    assertThat(tagjoin.verify(out).get(0).differences())
        .containsExactly("part-00000.csv is missing");
    assertThatThrownBy(() -> tagjoin.receipts(out).dropped(null))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("'unique'");
  }

  @Test
  void verifyChecksOnlyTheOutputsThatRanWithAGivenParameter() throws IOException {
    Files.writeString(
        folder.resolve("job.yaml"), JOB.replace("out/${day}", "out/${day}/${region}"));
    tagjoin.run(night("2026-01-01").withParam("region", "eu"));
    tagjoin.run(night("2026-01-01").withParam("region", "us"));
    Files.delete(folder.resolve("out/2026-01-01/us/part-00000.csv"));
    Job job = Job.read(folder.resolve("job.yaml"));

    assertThat(tagjoin.verify(job.withParam("region", "eu")))
        .extracting(OutputCheck::differences)
        .containsExactly(List.of());
    assertThat(tagjoin.verify(job))
        .extracting(OutputCheck::differences)
        .containsExactly(List.of(), List.of("part-00000.csv is missing"));
    assertThatThrownBy(() -> tagjoin.verify(job.withParam("region", "asia")))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("no output that ran with these parameters");
  }

  @Test
  void receiptsOfAJobSayWhenTheyAreThoseOfItsDefaultNight() throws IOException {
    Files.writeString(folder.resolve("job.yaml"), JOB + "params: {day: 2026-01-01}\n");
    tagjoin.run(night("2026-01-01"));
    List<String> said = new ArrayList<>();
    Tagjoin listened =
        Tagjoin.builder()
            .onProgress(
                new ProgressListener() {
                  @Override
                  public void say(String line) {
                    said.add(line);
                  }
                })
            .build();

    listened.receipts(night("2026-01-01"));
    assertThat(said).isEmpty();
    listened.receipts(Job.read(folder.resolve("job.yaml")));
    assertThat(said).singleElement().asString().contains("rows of 2026-01-01", "-p");
  }

  @Test
  void codeTellsAMissingInputFromAnUnknownColumnThoughBothExitWith2() throws IOException {
    RunResult missing = tagjoin.run(night("2026-01-02"));
    Files.writeString(folder.resolve("in/2026-01-02.csv"), "customer,item\nx,tea\n");
    RunResult renamed = tagjoin.run(night("2026-01-02"));

    assertThat(List.of(missing, renamed))
        .allMatch(run -> run.exitCode() == 2 && run.status() == RunResult.Status.FAILED);
    assertThat(missing.report().errorCode()).isEqualTo("missing_input");
    assertThat(missing.problems().get(0).place()).contains(folder.resolve("job.yaml") + ":3");
    assertThat(renamed.reportJson()).contains("\"error_code\": \"unknown_column\"");
    Files.writeString(folder.resolve("in/2026-01-02.csv"), "id,item\n1,tea\n");
    tagjoin.run(night("2026-01-02"));
    Files.writeString(folder.resolve("in/2026-01-02.csv"), "id,item\n2,milk\n");
    assertThat(tagjoin.run(night("2026-01-02")).report().errorCode()).isEqualTo("output_exists");
  }

  @Test
  void blockedRunNamesItsCheckAndTheSettingThatWouldLetItPass() throws IOException {
    Files.writeString(
        folder.resolve("in/2026-01-01.csv"), "id,item\n1,tea\n2,jam\nsecret,ham\n2,oil\n");
    Files.writeString(
        folder.resolve("job.yaml"), JOB.replace(".csv\"}", ".csv\", types: {id: integer}}"));

    RunResult blocked = tagjoin.run(night("2026-01-01"));

    assertThat(blocked.status()).isEqualTo(RunResult.Status.BLOCKED);
    Problem problem = blocked.problems().get(0);
    assertThat(problem.code()).isEqualTo("check_failed");
    assertThat(problem.check()).contains("orders.max_rejected");
    assertThat(problem.message()).contains("secret");
    assertThat(problem.publicMessage()).doesNotContain("secret");
    assertThat(problem.fixes())
        .contains(new Problem.Fix("tables.orders", "checks.max_rejected", "1"));
    assertThat(
            tagjoin
                .run(
                    night("2026-01-01"),
                    RunOptions.DEFAULT.accepting(List.of("orders.max_rejected")))
                .status())
        .isEqualTo(RunResult.Status.PUBLISHED);
  }

  private Job inCode(String type, String out) {
    return Job.of(
            "made",
            Map.of(
                "tables",
                    Map.of(
                        "orders",
                        Map.of("path", "in/2026-01-01.csv"),
                        "customers",
                        Map.of("path", "customers.csv")),
                "from", "orders",
                "joins", List.of(Map.of("table", "customers", "type", type, "on", List.of("id"))),
                "output", Map.of("path", out)))
        .withBaseFolder(folder.toUri());
  }

  @Test
  void jobThatIsBuiltInCodeMeetsTheChecksOfAFile() throws IOException {
    ByteArrayOutputStream tsv = new ByteArrayOutputStream();
    tagjoin.run(inCode("inner", "a: {b}")).rows().writeTo(tsv, "tsv");

    assertThat(tsv).hasToString("id\titem\tname\n1\ttea\tAda\n");
    assertThat(folder.resolve("a: {b}/_SUCCESS")).exists();
    assertThat(tagjoin.run(inCode("lefft", "out")).problems().get(0).message())
        .contains("Did you mean 'left'?");
  }

  @Test
  void twoJobsRunAtOnce() throws Exception {
    CyclicBarrier both = new CyclicBarrier(2);
    Tagjoin shared =
        Tagjoin.builder()
            .onProgress(
                new ProgressListener() {
                  @Override
                  public void jobStarted(String name, String tasks) {
                    try {
                      both.await(1, TimeUnit.MINUTES);
                    } catch (Exception e) {
                      throw new IllegalStateException(e);
                    }
                  }
                })
            .build();
    ExecutorService threads = Executors.newFixedThreadPool(2);

    Future<RunResult> inner = threads.submit(() -> shared.run(inCode("inner", "one")));
    Future<RunResult> anti = threads.submit(() -> shared.run(inCode("anti", "two")));
    threads.shutdown();

    assertThat(linesOf(inner.get().rows())).containsExactly("1,tea,Ada");
    assertThat(linesOf(anti.get().rows())).containsExactly("9,jam");
  }

  @Test
  void listenerCanCancelAndARunCanStopAtAStage() {
    Tagjoin cancelled =
        Tagjoin.builder()
            .onProgress(
                new ProgressListener() {
                  @Override
                  public boolean isCancelled() {
                    return true;
                  }
                })
            .build();

    assertThat(cancelled.run(night("2026-01-01")).report().errorCode()).isEqualTo("interrupted");
    RunResult staged =
        tagjoin.run(night("2026-01-01"), RunOptions.DEFAULT.upTo(RunOptions.Stage.JOIN));
    assertThat(staged.status()).isEqualTo(RunResult.Status.STAGED);
    assertThat(staged.outputRows()).hasValue(2);
    assertThat(folder.resolve("out/2026-01-01")).doesNotExist();
  }

  @Test
  void clusterNeedsTheJobJar() {
    RunResult refused =
        Tagjoin.builder()
            .hadoopSetting("mapreduce.framework.name", "yarn")
            .build()
            .run(night("2026-01-01"));

    assertThat(refused.problems().get(0).message()).contains("jobJar");
  }
}
