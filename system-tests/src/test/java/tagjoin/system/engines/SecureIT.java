package tagjoin.system.engines;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.util.Arrays;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnJre;
import org.junit.jupiter.api.condition.JRE;
import tagjoin.storage.Storage;
import tagjoin.system.support.Drop;
import tagjoin.system.support.Installed;
import tagjoin.system.support.TestHadoop;
import tagjoin.system.support.TestKerberos;
import tagjoin.system.support.TestOozie;

/** HDFS, YARN and Oozie under Kerberos, with the left table on a second name service. */
class SecureIT {
  private static final String JOB =
      Drop.JOB
          .replace("left*.csv", "'hdfs://${from}/left*.csv'")
          .replace("path: out", "path: table/day=1");

  private static FileSystem archive;
  private Drop data;
  private Drop archived;
  private Drop laptop;
  private Installed etl;

  @BeforeAll
  static void start() throws Exception {
    TestKerberos.start();
    archive = TestHadoop.secondFs();
    FileSystem fs = TestHadoop.fs();
    fs.mkdirs(new Path("/user/etl"));
    fs.setOwner(new Path("/user/etl"), "etl", "etl");
    for (Path open = new Path(TestHadoop.site().get("yarn.app.mapreduce.am.staging-dir"));
        !open.isRoot();
        open = open.getParent()) {
      fs.mkdirs(open);
      fs.setPermission(open, new FsPermission((short) 01777));
    }
  }

  @BeforeEach
  void drop() throws Exception {
    data = Drop.onHdfs().put("job.yaml", JOB).put("right.csv", Drop.right());
    data.fs().setOwner(data.root(), "etl", "etl");
    archived =
        new Drop(archive, archive.makeQualified(new Path("/" + UUID.randomUUID())))
            .put("left.csv", Drop.left(40, "v"));
    laptop = Drop.onDisk().put("job.yaml", JOB);
    etl = TestKerberos.as("etl", laptop.local()).with("HADOOP_CONF_DIR", TestHadoop.confDir());
  }

  /** The lines for Java 17 in the package's job.properties, switched on. */
  private static String java17Recipe() throws Exception {
    return Files.readAllLines(Installed.home().resolve("conf/job.properties")).stream()
        .filter(line -> line.startsWith("#") && line.contains("${java17}"))
        .map(line -> line.substring(1).replace("${java17}", System.getProperty("java.home")) + "\n")
        .collect(joining());
  }

  private String archivedWithoutScheme() {
    return archived.root().toString().replace("hdfs://", "");
  }

  private String[] run(Stream<String> settings) {
    return Stream.concat(
            Stream.of(
                "run", data.path("job.yaml").toString(), "-p", "from=" + archivedWithoutScheme()),
            settings.map(setting -> "-D" + setting))
        .toArray(String[]::new);
  }

  @Test
  void oneUserPublishesOnYarnAndAnotherReadsAllButTheReceipts() throws Exception {
    // The folders' group is not one of etl's, and only the day's is the analysts'.
    Path day = data.path("table/day=1");
    data.fs().mkdirs(day);
    data.fs().setOwner(day.getParent(), "etl", "etl");
    data.fs().setOwner(day, "etl", "analysts");
    data.fs().setPermission(day, new FsPermission((short) 0750));
    String settings =
        java17Recipe().replaceFirst("(?s).*settings=", "").strip()
            + " fs.permissions.umask-mode=027";

    etl.run(run(Arrays.stream(settings.split(" ", -1)))).exits(0);

    Drop seen = new Drop(TestKerberos.hdfsAs("analyst"), data.root());
    assertThat(Storage.filesUnder(seen.fs(), seen.path("table")).keySet())
        .contains("day=1/_SUCCESS", "day=1/_unmatched/right/left/_part-00001.txt");
    assertThat(seen.rows("table/day=1")).isEqualTo(Drop.joined(40, "v"));
    assertThatThrownBy(() -> seen.rows("table/day=1/_unmatched/right/left"))
        .isInstanceOf(AccessControlException.class);
    Installed analyst =
        TestKerberos.as("analyst", laptop.local()).with("HADOOP_CONF_DIR", TestHadoop.confDir());
    assertThat(analyst.run("verify", day.toString()).exits(0).err())
        .contains("41 rows", "Not checked");
    assertThat(analyst.run("show", "unmatched", day.toString()).exits(1).err()).contains("Ask etl");
    assertThat(etl.run("show", "unmatched", day.toString()).exits(0).out()).hasLineCount(5);
  }

  @Test
  void jobRunsInProcessOnATicketWithNoWordOfYarn() throws Exception {
    java.nio.file.Path onlyHdfs = TestHadoop.confDirOfHdfs();
    String[] run = run(Stream.of("mapreduce.job.reduces=3"));

    assertThat(
            TestKerberos.withoutTicket(laptop.local())
                .with("HADOOP_CONF_DIR", onlyHdfs)
                .run(run)
                .exits(1)
                .err())
        .contains("kinit");
    etl.with("HADOOP_CONF_DIR", onlyHdfs).run(run).exits(0);

    assertThat(data.rows("table/day=1")).isEqualTo(Drop.joined(40, "v"));
  }

  @Test
  @EnabledOnJre(
      value = JRE.JAVA_17,
      disabledReason = "Oozie's launcher installs a SecurityManager, which needs JDK 17")
  void workflowGetsTokensForANameServiceThatOnlyItsParameterNames() throws Exception {
    etl.with("OOZIE_URL", TestOozie.url());
    TestOozie.installSharelib();
    laptop.put(
        "job.properties", "app=/user/etl/app\ndataRoot=" + data.root() + "\n" + java17Recipe());
    etl.run("oozie", "deploy", "job.yaml").exits(0);

    String id = etl.run("oozie", "submit", "-p", "from=" + archivedWithoutScheme(), "--wait").id();

    assertThat(data.rows("table/day=1")).isEqualTo(Drop.joined(40, "v"));
    assertThat(data.fs().getFileStatus(data.path("table/day=1")).getOwner()).isEqualTo("etl");
    assertThat(
            TestKerberos.withoutTicket(laptop.local())
                .with("OOZIE_URL", TestOozie.url())
                .run("oozie", "status", id)
                .exits(1)
                .err())
        .contains("ticket");
  }
}
