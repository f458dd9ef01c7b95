package tagjoin.system.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static tagjoin.system.engines.S3Server.SECRET;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnJre;
import org.junit.jupiter.api.condition.JRE;
import tagjoin.storage.Storage;
import tagjoin.system.support.Drop;
import tagjoin.system.support.Installed;
import tagjoin.system.support.TestHadoop;
import tagjoin.system.support.TestOozie;

/**
 * Inputs in a real S3 server on loopback, through hadoop-aws, which the test cluster does not have.
 */
class S3IT {
  private static S3Server s3;

  private final String bucket = "drop-" + UUID.randomUUID();
  private final String prefix = "s3a://" + bucket;
  private final String job =
      Drop.JOB
          .replace("left*.csv", "'" + prefix + "/left'")
          .replace("right.csv", "'" + prefix + "/right/*.parquet'");
  private Drop laptop;
  private Installed tagjoin;

  @BeforeAll
  static void start() throws Exception {
    s3 = S3Server.start();
  }

  @AfterAll
  static void stop() {
    s3.close();
  }

  @BeforeEach
  void drop() throws Exception {
    laptop =
        Drop.onDisk()
            .put("job.yaml", job)
            .put("up/left/a.csv", Drop.left(40, "v"))
            .put("right.csv", Drop.right())
            .put(
                "parquet.yaml",
                "{tables: {a: {path: right.csv}, b: {path: right.csv}}, from: a, joins: [{table: b,"
                    + " type: semi, on: k}], output: {path: up/right, format: parquet}}");
    tagjoin = new Installed(laptop.local());
    tagjoin.run("run", "parquet.yaml").exits(0);
    tagjoin.with("HADOOP_CLASSPATH", Engines.classPath("s3-connector"));
    upload();
  }

  private void upload() throws Exception {
    s3.upload(bucket, laptop.local().resolve("up"));
  }

  @Test
  void objectsAreReadHereAndAreUpToDateUntilOneIsOverwritten() throws Exception {
    tagjoin.run(s3.withSettings("run", "job.yaml")).exits(0);
    assertThat(laptop.verifiedRows()).isEqualTo(Drop.joined(40, "v"));

    upload();
    assertThat(tagjoin.run(s3.withSettings("run", "job.yaml")).exits(0).err())
        .contains("up to date");

    laptop.put("up/left/a.csv", Drop.left(40, "w"));
    upload();
    assertThat(tagjoin.run(s3.withSettings("run", "job.yaml")).exits(2).err())
        .contains("--replace");
    assertThat(new Installed(laptop.local()).run("run", "job.yaml").exits(2).err())
        .contains("HADOOP_CLASSPATH");
  }

  @Test
  void connectorReachesYarnsTasks() throws Exception {
    Drop cluster = Drop.onHdfs().put("job.yaml", job);

    tagjoin
        .with("HADOOP_CONF_DIR", TestHadoop.confDir())
        .run(s3.withSettings("run", cluster.path("job.yaml").toString()))
        .exits(0);

    assertThat(cluster.verifiedRows()).isEqualTo(Drop.joined(40, "v"));
  }

  @Test
  @EnabledOnJre(
      value = JRE.JAVA_17,
      disabledReason = "Oozie's launcher installs a SecurityManager, which needs JDK 17")
  void connectorReachesOoziesLauncherAndItsTasks() throws Exception {
    Drop cluster = Drop.onHdfs();
    for (String jar : Engines.classPath("s3-connector").split(":", -1)) {
      cluster
          .fs()
          .copyFromLocalFile(
              Storage.local(Path.of(jar)), cluster.path("s3/" + Path.of(jar).getFileName()));
    }
    tagjoin.with("HADOOP_CONF_DIR", TestHadoop.confDir()).with("OOZIE_URL", TestOozie.url());
    TestOozie.installSharelib();
    laptop.put(
        "job.properties",
        "app=%s%ndataRoot=%s%noozie.launcher.oozie.libpath=%s%n"
            .formatted(cluster.path("app"), cluster.root(), cluster.path("s3")));
    assertThat(tagjoin.run(s3.withSettings("oozie", "deploy", "job.yaml")).exits(2).err())
        .contains(SECRET + " is a secret");
    String store = Engines.storeSecret(cluster, SECRET, s3.settings().get(SECRET));
    tagjoin
        .run(
            Arrays.stream(s3.withSettings("oozie", "deploy", "job.yaml"))
                .map(word -> word.contains(SECRET) ? store : word)
                .toArray(String[]::new))
        .exits(0);

    tagjoin.run("oozie", "submit", "--wait").exits(0);

    assertThat(cluster.verifiedRows()).isEqualTo(Drop.joined(40, "v"));
    assertThat(
            tagjoin
                .run(
                    s3.withSettings(
                        "run", cluster.put("job.yaml", job).path("job.yaml").toString()))
                .exits(0)
                .err())
        .contains("up to date");
  }
}
