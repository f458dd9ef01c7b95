package tagjoin.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import javax.mail.internet.MimeMessage;
import org.apache.commons.lang3.function.FailableRunnable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.OozieClient;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;
import org.apache.oozie.client.rest.RestConstants;
import org.apache.oozie.service.ConfigurationService;
import org.apache.oozie.service.Services;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnJre;
import org.junit.jupiter.api.condition.JRE;
import tagjoin.storage.Storage;
import tagjoin.system.support.Drop;
import tagjoin.system.support.Installed;
import tagjoin.system.support.Sandbox;
import tagjoin.system.support.TestHadoop;
import tagjoin.system.support.TestOozie;

/** The packaged commands against the real engine. */
@EnabledOnJre(
    value = JRE.JAVA_17,
    disabledReason = "Oozie's launcher installs a SecurityManager, which needs JDK 17")
class OozieIT {
  private static final String DATED =
      """
      name: nightly
      tables:
        left: {path: "drops/${day}/left*.csv", checks: {max_rejected: 1}}
        right: {path: "lookups/right-${day}.csv"}
      from: left
      joins: [{table: right, type: full, on: [k], checks: {cardinality: many-to-one}}]
      output: {path: "joined/${day}"}
      """;

  private static OozieClient oozie;
  private static Installed.Result withoutSharelib;

  private Drop data;
  private Drop laptop;
  private Installed tagjoin;
  private long started;

  @BeforeAll
  static void start() throws Exception {
    oozie = new OozieClient(TestOozie.url());
    withoutSharelib =
        new Installed(Sandbox.folder("empty"))
            .run("oozie", "submit", "--oozie", TestOozie.url(), "--app", "/none");
    TestOozie.installSharelib();
  }

  @BeforeEach
  void deploy() throws Exception {
    data = Drop.onHdfs();
    laptop = Drop.onDisk().put("job.yaml", DATED);
    laptop.put(
        "job.properties",
        "nameNode=%s%nresourceManager=%s%napp=${nameNode}%s/app%ndataRoot=%s%noozie.launcher.env=LAUNCHED_FOR=tagjoin%n"
            .formatted(
                data.fs().getUri(),
                TestHadoop.site().get("yarn.resourcemanager.address"),
                data.root().toUri().getPath(),
                data.root()));
    tagjoin = new Installed(laptop.local()).with("OOZIE_URL", TestOozie.url());
    tagjoin.run("oozie", "deploy", "job.yaml").exits(0);
    started = System.currentTimeMillis();
  }

  private static void drop(Drop where, String day, String value) throws IOException {
    where
        .put("drops/" + day + "/left.csv", Drop.left(40, value))
        .put("lookups/right-" + day + ".csv", Drop.right());
  }

  @Test
  void workflowPublishesWhatALocalRunDoesThoughItIsDeployedAgainMeanwhile() throws Exception {
    String day = "a&b <c> ${user.name} 100%";
    drop(data, day, "v");
    drop(laptop, day, "v");
    Installed.Running submit =
        tagjoin.start(
            "oozie",
            "submit",
            "-p",
            "day=" + day,
            "-D",
            "mapreduce.job.reduces=2",
            "--auth",
            "simple",
            "--wait");
    tagjoin.run("run", "job.yaml", "-p", "day=" + day, "-D", "mapreduce.job.reduces=2").exits(0);
    Sandbox.await(() -> !TestHadoop.jobsSince(started).isEmpty() || !submit.process().isAlive());
    laptop.put("job.yaml", DATED.replace("type: full", "type: anti"));
    tagjoin.run("oozie", "deploy", "job.yaml").exits(0);
    Installed.Result result = submit.await();

    String out = "joined/" + day;
    assertThat(result.exits(0).err()).contains("ingest: OK", "left.rows=40", "publish: OK");
    assertThat(data.rows(out)).isEqualTo(Drop.joined(40, "v")).isEqualTo(laptop.rows(out));
    assertThat(data.report(out).joins()).isEqualTo(laptop.report(out).joins());
    assertThat(data.report(out).joins().get(0).reducerRows()).hasSize(2);
    assertThat(data.rows(out + "/_unmatched/right/left"))
        .hasSize(4)
        .isEqualTo(laptop.rows(out + "/_unmatched/right/left"));
    assertThat(oozie.getWorkflowActionInfo(result.id() + "@validate").getData())
        .contains("right.unmatched_left=4", "output_rows=41");
    assertThat(tagjoin.run("oozie", "status", result.id()).exits(0).out())
        .contains("SUCCEEDED", "right.unmatched_right=1");
  }

  @Test
  void failedCheckReachesTheKillNodeAndARerunPublishesTheCorrectedRows() throws Exception {
    drop(data, "mon", "old");
    data.put("lookups/right-mon.csv", Drop.right() + "secret,1\nsecret,2\n");
    Installed.Result failed = tagjoin.run("oozie", "submit", "-p", "day=mon", "--wait").exits(3);
    String id = failed.out().strip();

    assertThat(oozie.getWorkflowActionInfo(id + "@fail").getErrorMessage())
        .contains(
            "validate failed: exit 3: (see " + data.path("joined/_tagjoin/mon") + ")",
            "cardinality",
            "lookups/right-mon.csv:12",
            "lookups/right-mon.csv:13")
        .doesNotContain("secret");
    assertThat(oozie.getWorkflowActionInfo(id + "@validate").getUserRetryCount()).isZero();
    assertThat(failed.err()).contains("right-mon.csv:12", "oozie rerun " + id);
    assertThat(data.has("joined/mon")).isFalse();

    drop(data, "mon", "new");
    String ingestLauncher = oozie.getWorkflowActionInfo(id + "@ingest").getExternalId();
    tagjoin.run("oozie", "rerun", id, "--wait").exits(0);

    assertThat(oozie.getWorkflowActionInfo(id + "@ingest").getExternalId())
        .as("only failed nodes run")
        .isEqualTo(ingestLauncher);
    assertThat(data.rows("joined/mon")).isEqualTo(Drop.joined(40, "new"));
  }

  @Tag("slow")
  @Test
  void coordinatorWaitsForItsOwnDaysFlagAndNoRerunDeletesTheDay() throws Exception {
    // In UTC it is still 2023 at this hour.
    String day = "2024-01-01";
    String out = "joined/" + day;
    drop(data, day, "v");
    String id =
        tagjoin
            .run(
                "oozie",
                "schedule",
                "--start",
                day + "T02:00",
                "--end",
                "2024-01-02",
                "--timezone",
                "Asia/Tokyo")
            .id();
    Sandbox.await(
        () ->
            !oozie.getCoordJobInfo(id).getActions().isEmpty()
                || oozie.getCoordJobInfo(id).getStatus().name().equals("FAILED"));
    Thread.sleep(1500);
    assertThat(tagjoin.run("oozie", "status", id).exits(0).out())
        .contains(day + ": WAITING", "drops/" + day + "/_SUCCESS");
    assertThat(TestHadoop.jobsSince(started)).isEmpty();

    data.put("drops/" + day + "/_SUCCESS", "");
    assertThat(ended(id)).isEqualTo(CoordinatorAction.Status.SUCCEEDED);
    assertThat(data.rows(out)).isEqualTo(Drop.joined(40, "v"));

    // Oozie's own rerun, which by default deletes the output first.
    drop(data, day, "new");
    oozie.reRunCoord(id, RestConstants.JOB_COORD_SCOPE_ACTION, "1", false, false);
    assertThat(data.rows(out)).isEqualTo(Drop.joined(40, "v"));
    assertThat(ended(id)).isEqualTo(CoordinatorAction.Status.KILLED);
    assertThat(tagjoin.run("oozie", "rerun", id, "--date", day, "--wait").exits(2).err())
        .contains("--replace");
    assertThat(ended(id)).isEqualTo(CoordinatorAction.Status.KILLED);
    assertThat(data.rows(out)).isEqualTo(Drop.joined(40, "v"));

    tagjoin.run("oozie", "rerun", id, "--date", day, "--replace", "--wait").exits(0);
    assertThat(data.rows(out)).isEqualTo(Drop.joined(40, "new"));
    Sandbox.await(
        () ->
            oozie.getCoordActionInfo(id + "@1").getStatus() == CoordinatorAction.Status.SUCCEEDED);
  }

  @Tag("slow")
  @Test
  void coordinatorCarriesRowsFromDayToDayAndARerunOfTheFirstRedoesTheOthers() throws Exception {
    laptop.put(
        "job.yaml",
        DATED.replace("type: full, on: [k]", "type: left, on: [k], carry: {for: 2 days}"));
    // The stages run inside their launchers, since twelve more actions would each wait for a job.
    tagjoin
        .run(
            "oozie",
            "deploy",
            "job.yaml",
            "--notify",
            "carry@example.test",
            "-Dmapreduce.framework.name=local")
        .exits(0);
    List<String> days = List.of("2024-01-01", "2024-01-02", "2024-01-03");
    for (String day : days) {
      data.put(
              "drops/" + day + "/left.csv",
              "k,v\n1," + day + (day.equals(days.get(0)) ? "\n2,late\n3,secret\n" : "\n"))
          .put(
              "lookups/right-" + day + ".csv",
              day.equals(days.get(1)) ? "k,w\n1,p\n2,q\n" : "k,w\n1,p\n")
          .put("drops/" + day + "/_SUCCESS", "");
    }

    String id =
        tagjoin.run("oozie", "schedule", "--start", days.get(0), "--end", "2024-01-04").id();
    for (int day = 1; day <= days.size(); day++) {
      assertThat(ended(id, day)).isEqualTo(CoordinatorAction.Status.SUCCEEDED);
    }

    assertThat(data.rows("joined/2024-01-02")).containsExactly("1,2024-01-02,p", "2,late,q");
    assertThat(data.rows("joined/2024-01-03")).containsExactly("1,2024-01-03,p", "3,secret,");
    assertThat(mailTo("carry@example.test"))
        .singleElement()
        .asString()
        .contains("published with warnings, day=2024-01-03", "1 row of 'left' expired")
        .doesNotContain("secret");

    data.put("lookups/right-2024-01-01.csv", "k,w\n1,p\n2,r\n3,s\n");
    assertOneLine(
        2,
        "Give only --date 2024-01-01",
        "rerun",
        id,
        "--date",
        "2024-01-01..2024-01-03",
        "--and-later");
    tagjoin.run("oozie", "rerun", id, "--date", days.get(0), "--and-later", "--wait").exits(0);

    assertThat(data.rows("joined/2024-01-01"))
        .containsExactly("1,2024-01-01,p", "2,late,r", "3,secret,s");
    assertThat(data.rows("joined/2024-01-02")).containsExactly("1,2024-01-02,p");
    assertThat(data.rows("joined/2024-01-03")).containsExactly("1,2024-01-03,p");
    tagjoin.run("verify", data.path("joined").toString()).exits(0);
  }

  private static List<String> mailTo(String address) throws Exception {
    List<String> mails = new ArrayList<>();
    for (MimeMessage mail : TestOozie.mail().getReceivedMessages()) {
      if (mail.getAllRecipients()[0].toString().equals(address)) {
        mails.add(mail.getSubject() + "\n" + mail.getContent());
      }
    }
    return mails;
  }

  @Test
  @Tag("slow")
  void badNightBlocksAndSendsItsMailAndARerunThatAcceptsItPublishes() throws Exception {
    tagjoin.run("oozie", "deploy", "job.yaml", "--notify", "team@example.test").exits(0);
    for (String day : List.of("2026-01-01", "2026-01-02")) {
      data.put("drops/" + day + "/left <a&b> 金額.csv", Drop.left(400, "secret"))
          .put("lookups/right-" + day + ".csv", Drop.right());
    }
    data.put("job.yaml", DATED);
    tagjoin.run("run", data.path("job.yaml").toString(), "-p", "day=2026-01-01").exits(0);

    String id =
        tagjoin.run("oozie", "submit", "-p", "day=2026-01-02", "--wait").exits(3).out().strip();

    assertThat(mailTo("team@example.test"))
        .singleElement()
        .asString()
        .contains(
            "tagjoin nightly stopped at publish",
            "left <a&b> 金額.csv, which 2026-01-01 had",
            "--accept left.repeated_files",
            "oozie rerun " + id,
            "day=2026-01-02")
        .doesNotContain("secret");
    assertThat(oozie.getWorkflowActionInfo(id + "@fail").getErrorMessage())
        .contains("publish failed: exit 3");
    tagjoin.run("oozie", "rerun", id, "--accept", "left.repeated_file", "--wait").exits(2);
    assertThat(mailTo("team@example.test")).hasSize(2);

    long rerun = System.currentTimeMillis();
    tagjoin.run("oozie", "rerun", id, "--accept", "left.repeated_files", "--wait").exits(0);
    assertThat(data.report("joined/2026-01-02").accepted()).containsExactly("left.repeated_files");
    assertThat(TestHadoop.jobsSince(rerun)).isEmpty();
  }

  private static void withServerSetting(String name, String value, FailableRunnable<Exception> test)
      throws Exception {
    String usual = ConfigurationService.get(name);
    ConfigurationService.set(name, value);
    try {
      test.run();
    } finally {
      ConfigurationService.set(name, usual);
    }
  }

  @Test
  void mailThatCannotBeSentDoesNotHideTheCause() throws Exception {
    tagjoin.run("oozie", "deploy", "job.yaml", "--notify", "team@example.test").exits(0);
    String closedPort;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      closedPort = Integer.toString(free.getLocalPort());
    }

    withServerSetting(
        "oozie.email.smtp.port",
        closedPort,
        () -> {
          String id =
              tagjoin.run("oozie", "submit", "-p", "day=never", "--wait").exits(2).out().strip();
          assertThat(oozie.getWorkflowActionInfo(id + "@fail-unsent").getErrorMessage())
              .contains("has no file at", "The mail was not sent");
        });
  }

  @Test
  void dropThatNeverArrivesMissesItsSla() throws Exception {
    String start =
        Instant.now().minus(Duration.ofMinutes(10)).truncatedTo(ChronoUnit.MINUTES).toString();
    assertOneLine(2, "--notify", "schedule", "--start", start, "--sla", "5");
    tagjoin.run("oozie", "deploy", "job.yaml", "--notify", "late@example.test").exits(0);

    withServerSetting(
        "oozie.service.EventHandlerService.event.listeners",
        "none",
        () ->
            assertOneLine(
                2,
                "does not load SLAJobEventListener",
                "schedule",
                "--start",
                start,
                "--sla",
                "5"));
    String id = tagjoin.run("oozie", "schedule", "--start", start, "--sla", "5").id();

    Sandbox.await(() -> !mailTo("late@example.test").isEmpty());
    assertThat(mailTo("late@example.test").get(0))
        .contains("END_MISS", id + "@1", "may not have arrived");
    tagjoin.run("oozie", "kill", id).exits(0);
  }

  @Test
  @Tag("slow")
  void workflowThatOozieSuspendsSendsNoMailOfItsOwnAndMissesItsSla() throws Exception {
    // Oozie makes a folder in here for each action that it starts.
    Path actions = new Path(data.fs().getHomeDirectory(), Services.get().getSystemId());
    data.fs().mkdirs(actions);
    tagjoin.run("oozie", "deploy", "job.yaml", "--notify", "stuck@example.test").exits(0);
    // The SLA's one minute is over between 20 and 80 seconds from now.
    Instant start = Instant.now().plusSeconds(20).truncatedTo(ChronoUnit.MINUTES);
    String day = LocalDate.ofInstant(start, ZoneOffset.UTC).toString();
    drop(data, day, "v");
    data.put("drops/" + day + "/_SUCCESS", "");

    data.fs().setQuota(actions, 1, HdfsConstants.QUOTA_DONT_SET);
    String once;
    try {
      String id = tagjoin.run("oozie", "schedule", "--start", start.toString(), "--sla", "1").id();
      Installed.Result waited =
          tagjoin.run("oozie", "submit", "-p", "day=" + day, "--wait").exits(1);
      once = waited.out().strip();
      assertThat(waited.err()).contains("suspended", "quota", "oozie job -resume " + once);

      Sandbox.await(() -> !mailTo("stuck@example.test").isEmpty());
      String workflow = oozie.getCoordActionInfo(id + "@1").getExternalId();
      Sandbox.await(() -> oozie.getJobInfo(workflow).getStatus() == WorkflowJob.Status.SUSPENDED);
      assertThat(mailTo("stuck@example.test"))
          .singleElement()
          .asString()
          .contains("END_MISS", id + "@1");
      tagjoin.run("oozie", "kill", id).exits(0);
    } finally {
      data.fs().setQuota(actions, HdfsConstants.QUOTA_RESET, HdfsConstants.QUOTA_DONT_SET);
    }

    oozie.resume(once);
    Sandbox.await(() -> oozie.getJobInfo(once).getStatus() == WorkflowJob.Status.SUCCEEDED);
  }

  private static CoordinatorAction.Status ended(String id) throws Exception {
    return ended(id, 1);
  }

  private static CoordinatorAction.Status ended(String id, int day) throws Exception {
    Sandbox.await(() -> oozie.getCoordJobInfo(id).getActions().size() >= day);
    Set<CoordinatorAction.Status> ends =
        Set.of(
            CoordinatorAction.Status.SUCCEEDED,
            CoordinatorAction.Status.KILLED,
            CoordinatorAction.Status.FAILED);
    Sandbox.await(() -> ends.contains(oozie.getCoordActionInfo(id + "@" + day).getStatus()));
    return oozie.getCoordActionInfo(id + "@" + day).getStatus();
  }

  @Test
  void deployedFolderRunsWithOoziesOwnClientAndAKillReachesItsMapReduceJob() throws Exception {
    drop(data, "tue & wed", "v");
    Properties job = oozie.createConfiguration();
    job.load(new StringReader(Storage.readText(data.fs(), data.path("app/job.properties"))));
    job.setProperty("day", "tue & wed");
    String id = oozie.run(job);
    Sandbox.await(
        () ->
            !TestHadoop.jobsSince(started).isEmpty()
                || oozie.getJobInfo(id).getStatus() != WorkflowJob.Status.RUNNING);
    oozie.kill(id);

    Sandbox.await(
        () ->
            TestHadoop.jobsSince(started).get(0).getFinalApplicationStatus()
                != FinalApplicationStatus.UNDEFINED);
    assertThat(TestHadoop.jobsSince(started))
        .extracting(ApplicationReport::getFinalApplicationStatus)
        .containsExactly(FinalApplicationStatus.KILLED);
    assertThat(oozie.getWorkflowActionInfo(id + "@ingest").getStatus())
        .isEqualTo(WorkflowAction.Status.KILLED);
    assertThat(data.has("joined/tue & wed")).isFalse();
  }

  @Test
  void coordinatorThatWaitsForTheWrongInputsRefusesToRunAndCanBeKilled() throws Exception {
    Installed.Result scheduled =
        tagjoin.run(
            "oozie", "schedule", "--start", "2024-01-01", "--end", "2024-01-03", "--timeout", "-1");
    String id = scheduled.id();
    assertThat(scheduled.err()).contains("86,400 minutes at most");
    laptop.put("job.yaml", DATED.replace("lookups/", "moved/"));
    tagjoin.run("oozie", "deploy", "job.yaml").exits(0);
    drop(data, "2024-01-01", "v");
    data.put("drops/2024-01-01/_SUCCESS", "");
    Sandbox.await(() -> !oozie.getCoordJobInfo(id).getActions().isEmpty());
    assertThat(ended(id)).isEqualTo(CoordinatorAction.Status.KILLED);
    assertThat(tagjoin.run("oozie", "status", id).exits(0).out())
        .contains("schedule the job again", "2024-01-02: WAITING");

    tagjoin.run("oozie", "kill", id).exits(0);
    assertThat(oozie.getCoordJobInfo(id).getStatus()).hasToString("KILLED");
  }

  @Test
  void eachBadInputGetsOneLineAndItsExitCode() throws Exception {
    assertThat(withoutSharelib.exits(1).err()).hasLineCount(1).contains("sharelib");
    String closedPort;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      closedPort = "http://127.0.0.1:" + free.getLocalPort() + "/oozie";
    }
    assertOneLine(1, closedPort, "submit", "--oozie", closedPort);
    assertOneLine(2, "does not know", "status", "0000999-240101000000000-oozie-none-W");
    assertOneLine(2, "does not know", "kill", "0000999-240101000000000-oozie-none-C");
    assertOneLine(2, "${day} has no value", "submit");
    assertOneLine(2, "Did you mean 'day'", "submit", "-p", "day=x", "-p", "dya=x");
    assertOneLine(
        2, "'timezone'", "schedule", "--start", "2024-01-01", "--timezone", "Mars/Olympus");
    assertOneLine(2, "deploy", "submit", "--app", "/nowhere");
    laptop.put("local.yaml", DATED.replace("lookups/", "file:///lookups/"));
    assertOneLine(2, "is on this machine", "deploy", "local.yaml");
  }

  @Test
  void pairOfResourceManagersNeedsNoAddress() throws Exception {
    laptop.put("job.properties", "app=%s%ndataRoot=%s%n".formatted(data.path("app"), data.root()));

    tagjoin
        .run(
            "oozie",
            "deploy",
            "job.yaml",
            "-Dyarn.resourcemanager.ha.enabled=true",
            "-Dyarn.resourcemanager.ha.rm-ids=a,b",
            "-Dyarn.resourcemanager.hostname.a=localhost")
        .exits(0);

    assertThat(Storage.readText(data.fs(), data.path("app/config-default.xml")))
        .contains(">localhost:8032<");
  }

  private void assertOneLine(int exit, String words, String... args) throws Exception {
    String[] command =
        Stream.concat(Stream.of("oozie"), Arrays.stream(args)).toArray(String[]::new);
    assertThat(tagjoin.run(command).exits(exit).err()).hasLineCount(1).contains(words);
  }
}
