package tagjoin.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tagjoin.data.column.BatchRows;
import tagjoin.data.row.Block;
import tagjoin.formats.parquet.read.ParquetBatches;
import tagjoin.formats.parquet.read.ParquetFile;
import tagjoin.pipeline.Outcome;
import tagjoin.pipeline.Pipeline;
import tagjoin.pipeline.RunSettings;
import tagjoin.report.Report;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.Stage;
import tagjoin.storage.Storage;
import tagjoin.system.support.Background;
import tagjoin.system.support.Drop;
import tagjoin.system.support.FlakyHdfs;
import tagjoin.system.support.Installed;
import tagjoin.system.support.Sandbox;
import tagjoin.system.support.TestHadoop;

/** The same jobs on YARN, without Oozie. */
class YarnIT {
  @Tag("slow")
  @Test
  void everyStrategyGivesOnYarnWhatItGivesHere() throws Exception {
    String job =
        """
        tables:
          left: {path: left.csv, checks: {max_rejected: 1}, types: {k: integer}}
          a: {path: right.csv}
          b: {path: right.csv}
          c: {path: right.csv}
          d: {path: right.csv}
        from: left
        joins:
          - {table: a, type: full, on: [k], strategy: repartition}
          - {table: b, type: right, on: [k], strategy: broadcast}
          - {table: d, type: semi, on: [k]}
          - {table: c, type: left, on: [a.w=w], strategy: bucketed}
        output: {path: out, format: parquet}
        """;
    Drop cluster = Drop.onHdfs().fill(200, "v").put("job.yaml", job);
    Drop laptop = Drop.onDisk().fill(200, "v").put("job.yaml", job);
    long start = System.currentTimeMillis();

    new Installed(laptop.local()).run("run", "job.yaml").exits(0);
    Installed onYarn = new Installed(laptop.local()).with("HADOOP_CONF_DIR", TestHadoop.confDir());
    onYarn.run("run", cluster.path("job.yaml").toString()).exits(0);

    assertThat(TestHadoop.ranInUberMode(start)).hasSize(7).containsOnly(true);
    assertThat(cluster.report("out").joins()).isEqualTo(laptop.report("out").joins());
    assertThat(parquetRows(cluster)).hasSize(181).isEqualTo(parquetRows(laptop));
    assertThat(cluster.rows("out/_unmatched/b/left"))
        .hasSize(20)
        .isEqualTo(laptop.rows("out/_unmatched/b/left"));
    onYarn.run("verify", cluster.path("out").toUri().getPath()).exits(0);
  }

  @Tag("slow")
  @Test
  void openRowsAreBroughtAndTracedOnYarn() throws Exception {
    Drop cluster = Drop.onHdfs();
    cluster
        .fs()
        .copyFromLocalFile(
            Storage.local(Installed.home().resolve("conf/examples")), cluster.path("examples"));
    String job = cluster.path("examples/late.yaml").toString();
    Installed tagjoin =
        new Installed(Sandbox.folder("empty")).with("HADOOP_CONF_DIR", TestHadoop.confDirOfHdfs());
    tagjoin.run("run", job).exits(0);
    tagjoin.with("HADOOP_CONF_DIR", TestHadoop.confDir());

    assertThat(tagjoin.run("run", job, "-p", "day=2026-03-03").exits(0).err())
        .contains("2 brought from 2026-03-02");
    long start = System.currentTimeMillis();
    String here = tagjoin.run("trace", job, "order_id=102").exits(0).out();
    assertThat(TestHadoop.jobsSince(start)).isEmpty();
    String onYarn =
        tagjoin
            .run(
                "trace",
                job,
                "order_id=102",
                "-Dmapreduce.input.fileinputformat.split.maxsize=100000000")
            .exits(0)
            .out();

    assertThat(TestHadoop.jobsSince(start)).hasSize(1);
    assertThat(onYarn).isEqualTo(here).contains("2026-03-02,open", "2026-03-03,published");
  }

  @Tag("slow")
  @Test
  void monthEndGivesOnYarnWhatItGivesHere() throws Exception {
    Drop cluster = Drop.onHdfs();
    cluster
        .fs()
        .copyFromLocalFile(
            Storage.local(Installed.home().resolve("conf/examples")), cluster.path("examples"));
    String job = cluster.path("examples/month-end.yaml").toString();
    Installed tagjoin =
        new Installed(Sandbox.folder("empty")).with("HADOOP_CONF_DIR", TestHadoop.confDirOfHdfs());
    tagjoin.run("run", job).exits(0);
    tagjoin.with("HADOOP_CONF_DIR", TestHadoop.confDir());
    long start = System.currentTimeMillis();

    assertThat(tagjoin.run("run", job, "-p", "month_end=2026-02-28").exits(0).err())
        .containsPattern("by-hand +2 +2 +150.00 +2 +150.00")
        .containsPattern("closing balance +0.00 +640.00");
    assertThat(TestHadoop.jobsSince(start))
        .map(ApplicationReport::getName)
        .contains(
            "tagjoin join ledger, rule 1",
            "tagjoin join ledger, rules 2 to 3",
            "tagjoin join ledger, rule 4",
            "tagjoin validate ledger, rules");
  }

  @Test
  void nightlyExampleGivesOnYarnWhatItGivesHere() throws Exception {
    Path examples = Installed.home().resolve("conf/examples");
    Drop cluster = Drop.onHdfs();
    Drop laptop = Drop.onDisk();
    cluster.fs().copyFromLocalFile(Storage.local(examples), cluster.path("examples"));
    String out = "examples/out/nightly/day=2026-02-02";

    new Installed(laptop.local())
        .run("run", examples.resolve("nightly.yaml").toString(), "--out", out)
        .exits(0);
    new Installed(laptop.local())
        .with("HADOOP_CONF_DIR", TestHadoop.confDir())
        .run("run", cluster.path("examples/nightly.yaml").toString())
        .exits(0);

    assertThat(cluster.report(out).joins()).isEqualTo(laptop.report(out).joins());
    for (String rows : List.of(out, out + "/_dropped/orders", out + "/_unmatched/rates/left")) {
      assertThat(cluster.rows(rows)).isNotEmpty().isEqualTo(laptop.rows(rows));
    }
  }

  @Test
  @Tag("slow")
  void bankExampleAndADiffToOneFileWorkOnYarn() throws Exception {
    Drop cluster =
        Drop.onHdfs().put("old.csv", "k,v\n1,a\n2,b\n").put("new.csv", "k,v\n2,c\n1,a\n");
    cluster
        .fs()
        .copyFromLocalFile(
            Storage.local(Installed.home().resolve("conf/examples")), cluster.path("examples"));
    Installed tagjoin =
        new Installed(Sandbox.folder("empty")).with("HADOOP_CONF_DIR", TestHadoop.confDir());

    assertThat(
            tagjoin
                .run(
                    "run",
                    cluster.path("examples/bank.yaml").toString(),
                    "-Dmapreduce.job.reduces=2")
                .exits(0)
                .err())
        .contains("4 same, 1 tolerated, 2 different", "458.49");
    tagjoin
        .run(
            "diff",
            cluster.path("old.csv").toString(),
            cluster.path("new.csv").toString(),
            "--on",
            "k",
            "--out",
            cluster.path("changes.csv").toString())
        .exits(0);

    assertThat(cluster.rows("examples/out/bank/_different/ledger")).hasSize(2);
    assertThat(Storage.readText(cluster.fs(), cluster.path("changes.csv")))
        .isEqualTo("_change,k,_column,_old,_new\nchanged,2,v,b,c\n");
    assertThat(Storage.list(cluster.fs(), cluster.path("changes.csv").getParent()))
        .map(entry -> entry.getPath().getName())
        .containsExactlyInAnyOrder("old.csv", "new.csv", "examples", "changes.csv");
  }

  @Tag("slow")
  @Test
  void workbookJsonLinesAndOrcAreReadInContainers() throws Exception {
    long start = System.currentTimeMillis();
    Drop drop =
        Drop.onHdfs()
            .put(
                "job.yaml",
                "{tables: {l: {path: [d.zip/l.xlsx, l.orc], checks: {repeated_files: allow}}, r:"
                    + " {path: d.zip/r.jsonl}}, from: l, joins: [{table: r, on: k}], output: {path:"
                    + " out}}");
    ByteArrayOutputStream workbook = new ByteArrayOutputStream();
    try (Workbook book = new Workbook(workbook, "test", null)) {
      Worksheet sheet = book.newWorksheet("rows");
      sheet.value(0, 0, "k");
      sheet.value(1, 0, 7);
    }
    try (ZipOutputStream zip = new ZipOutputStream(drop.fs().create(drop.path("d.zip")))) {
      zip.putNextEntry(new ZipEntry("l.xlsx"));
      workbook.writeTo(zip);
      zip.putNextEntry(new ZipEntry("r.jsonl"));
      zip.write("{\"k\": 7, \"w\": \"p\"}".getBytes(StandardCharsets.UTF_8));
    }
    TypeDescription schema = TypeDescription.fromString("struct<k:string>");
    try (Writer orc =
        OrcFile.createWriter(
            drop.path("l.orc"),
            OrcFile.writerOptions(drop.fs().getConf())
                .setSchema(schema)
                .compress(CompressionKind.LZ4))) {
      VectorizedRowBatch batch = schema.createRowBatch();
      ((BytesColumnVector) batch.cols[0])
          .setVal(batch.size++, "7".getBytes(StandardCharsets.UTF_8));
      orc.addRowBatch(batch);
    }

    new Installed(Sandbox.folder("empty"))
        .with("HADOOP_CONF_DIR", TestHadoop.confDir())
        .run("run", drop.path("job.yaml").toString(), "-Dmapreduce.job.ubertask.enable=false")
        .exits(0);

    assertThat(drop.rows("out")).containsExactly("7,p", "7,p");
    assertThat(TestHadoop.ranInUberMode(start)).containsExactly(false, false, false);
  }

  @Tag("slow")
  @Test
  void parquetOnHdfsIsReadInPlaceByContainers() throws Exception {
    String first =
        "{tables: {l: {path: left.csv, checks: {max_rejected: 1}}, r: {path: right.csv}}, from: l,"
            + " joins: [{table: r, type: left, on: k}], output: {path: wide, format: parquet}}";
    String second =
        "{tables: {l: {path: wide}, r: {path: right.csv}}, from: l, joins: [{table: r, type: semi,"
            + " on: k}], output: {path: out, format: parquet}}";
    Drop cluster = Drop.onHdfs().fill(200, "v").put("first.yaml", first).put("job.yaml", second);
    Installed tagjoin = new Installed(Drop.onDisk().local());
    tagjoin.with("HADOOP_CONF_DIR", TestHadoop.confDirOfHdfs());
    tagjoin.run("run", cluster.path("first.yaml").toString()).exits(0);
    tagjoin.run("stage", "ingest", cluster.path("job.yaml").toString()).exits(0);
    assertThat(cluster.fs().globStatus(cluster.path("_tagjoin/out/ingest-*/table-*/rows")))
        .hasSize(1);

    tagjoin.with("HADOOP_CONF_DIR", TestHadoop.confDir());
    assertThat(tagjoin.run("run", cluster.path("job.yaml").toString()).exits(0).err())
        .contains("ingest: up to date");

    assertThat(parquetRows(cluster))
        .hasSize((int) cluster.report("wide").joins().get(0).left().matched());
    assertThat(cluster.rows("out/_unmatched/r/left"))
        .hasSameSizeAs(cluster.rows("wide/_unmatched/r/left"))
        .isNotEmpty();
  }

  private static List<String> parquetRows(Drop drop) throws IOException {
    List<String> rows = new ArrayList<>();
    for (FileStatus part : drop.fs().globStatus(drop.path("out/part-*"))) {
      try (ParquetFile file = new ParquetFile(drop.fs(), part.getPath())) {
        new ParquetBatches(file, false)
            .readInto(new BatchRows(Block.rowsTo(row -> rows.add(row.values().toString()))));
      }
    }
    Collections.sort(rows);
    return rows;
  }

  @Test
  @Tag("slow")
  void rowsCountOnceDespiteFailedAttemptsATwinAndALostDataNode() throws Exception {
    Drop drop =
        Drop.onHdfs()
            .fill(3000, "v")
            .put("job.yaml", Drop.JOB.replace("type:", "strategy: repartition, type:"));
    Path events = Sandbox.folder("events");
    Configuration site = new Configuration();
    TestHadoop.site().forEach(entry -> site.set(entry.getKey(), entry.getValue()));
    String testClasses =
        Path.of(FlakyHdfs.class.getProtectionDomain().getCodeSource().getLocation().toURI())
            .toString();
    Map<String, String> settings =
        Map.of(
            Engine.JOB_JAR,
            Installed.home().resolve("job/tagjoin-job.jar").toString(),
            "mapreduce.application.classpath",
            site.get("mapreduce.application.classpath") + "," + testClasses,
            "fs.hdfs.impl",
            FlakyHdfs.class.getName(),
            FlakyHdfs.EVENTS,
            events.toString(),
            "mapreduce.task.timeout",
            "120000",
            "mapreduce.job.reduces",
            "2",
            "mapreduce.job.speculative.retry-after-no-speculate",
            "200",
            "mapreduce.task.progress-report.interval",
            "200");

    List<String> said = new CopyOnWriteArrayList<>();
    CompletableFuture<Outcome> run = Background.start(() -> drop.run(site, settings, false, said));
    Sandbox.await(() -> Files.exists(events.resolve(FlakyHdfs.STALLED)) || run.isDone());
    MiniDFSCluster.DataNodeProperties lost = TestHadoop.dfs().stopDataNode(0);
    try {
      Drop.assertPublished(run.get());
    } finally {
      TestHadoop.dfs().restartDataNode(lost, true);
      TestHadoop.dfs().waitActive();
    }

    assertThat(said).contains("ingest: failed, so trying again with a container for each task");
    assertThat(events.toFile().list())
        .contains(
            "ingest failed", "join failed", "validate failed", FlakyHdfs.STALLED, FlakyHdfs.TWIN);
    assertThat(drop.verifiedRows()).isEqualTo(Drop.joined(3000, "v"));
    assertThat(drop.rows("out/_rejected/left")).containsExactly("left.csv,2,too_few_fields,ragged");
    assertThat(drop.rows("out/_unmatched/right/left")).hasSize(300).doesNotHaveDuplicates();
    assertThat(drop.report("out").joins().get(0).left())
        .isEqualTo(new Report.JoinSide(3000, 2700, 300, 0, Map.of("absent", 300L), 10));
  }

  @Test
  void interruptKillsTheClustersJob() throws Exception {
    Drop drop = Drop.onHdfs().fill(10, "v");
    long start = System.currentTimeMillis();
    Installed.Running run =
        new Installed(Sandbox.folder("empty"))
            .with("HADOOP_CONF_DIR", TestHadoop.confDir())
            .start("run", drop.path("job.yaml").toString());
    Sandbox.await(() -> !TestHadoop.jobsSince(start).isEmpty() || !run.process().isAlive());
    run.process().destroy();

    assertThat(run.await().err()).contains("Interrupted");
    assertKilled(start);
    assertThat(drop.fs().globStatus(drop.path("_tagjoin/out/lock-*"))).isEmpty();
  }

  @Test
  void jobThatCanNoLongerBeFollowedIsKilled() throws Exception {
    Drop drop = Drop.onHdfs().fill(10, "v");
    Configuration site = new Configuration();
    TestHadoop.site().forEach(entry -> site.set(entry.getKey(), entry.getValue()));
    Progress failing =
        new Progress() {
          @Override
          public void jobAdvanced(double done) {
            throw new IllegalStateException("A fault that the test made");
          }
        };
    long start = System.currentTimeMillis();

    try (Engine engine =
        new Engine(
            site,
            Map.of(Engine.JOB_JAR, Installed.home().resolve("job/tagjoin-job.jar").toString()),
            failing)) {
      assertThat(Pipeline.runUpTo(Stage.PUBLISH, drop.job(), RunSettings.DEFAULT, engine).failure())
          .hasMessageContaining("A fault that the test made");
    }

    assertKilled(start);
  }

  private static void assertKilled(long start) throws Exception {
    Sandbox.await(
        () ->
            TestHadoop.jobsSince(start).get(0).getFinalApplicationStatus()
                != FinalApplicationStatus.UNDEFINED);
    assertThat(TestHadoop.jobsSince(start).get(0).getFinalApplicationStatus())
        .isEqualTo(FinalApplicationStatus.KILLED);
  }

  @Test
  void pathsOnThisMachineAreRefusedBeforeAnyJob() throws Exception {
    Drop laptop = Drop.onDisk().fill(10, "v");
    Installed onYarn = new Installed(laptop.local()).with("HADOOP_CONF_DIR", TestHadoop.confDir());

    assertThat(onYarn.run("run", "job.yaml").exits(2).err())
        .contains("\"left*.csv\" is on this machine", "mapreduce.framework.name=local");
    assertThat(onYarn.run("plan", "job.yaml", "-Dtagjoin.shared.disk=true").exits(0).out())
        .contains("A run would publish it");
    onYarn.run("run", "job.yaml", "-Dmapreduce.framework.name=local").exits(0);
  }
}
