package tagjoin.system.engines;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.alias.CredentialProvider;
import org.apache.hadoop.security.alias.CredentialProviderFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnJre;
import org.junit.jupiter.api.condition.JRE;
import tagjoin.storage.Storage;
import tagjoin.system.support.Drop;
import tagjoin.system.support.Installed;
import tagjoin.system.support.Sandbox;
import tagjoin.system.support.TestHadoop;
import tagjoin.system.support.TestOozie;

/**
 * Inputs in a real S3 server on loopback, through hadoop-aws, which the test cluster does not have.
 */
class S3IT {
  private static final String SECRET = "fs.s3a.secret.key";

  private static Process server;
  private static Map<String, String> settings;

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
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path home = Sandbox.folder("s3");

    Files.writeString(
        home.resolve("settings"),
        """
        s3proxy.endpoint=http://127.0.0.1:%d
        s3proxy.authorization=aws-v2-or-v4
        s3proxy.identity=tagjoin
        s3proxy.credential=only-for-this-test
        s3proxy.ignore-unknown-headers=true
        jclouds.provider=transient
        """
            .formatted(port));
    server =
        Engines.java(
                "s3-server",
                "org.gaul.s3proxy.Main",
                "--properties",
                home.resolve("settings").toString())
            .redirectOutput(home.resolve("out").toFile())
            .start();
    settings =
        Map.of(
            "fs.s3a.endpoint",
            "http://127.0.0.1:" + port,
            "fs.s3a.endpoint.region",
            "us-east-1",
            "fs.s3a.path.style.access",
            "true",
            "fs.s3a.aws.credentials.provider",
            "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
            "fs.s3a.access.key",
            "tagjoin",
            SECRET,
            "only-for-this-test",
            "fs.s3a.retry.limit",
            "1",
            "fs.s3a.attempts.maximum",
            "1");
    Sandbox.await(() -> !server.isAlive() || answers(port));
  }

  private static boolean answers(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  @AfterAll
  static void stop() {
    server.destroy();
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
    assertThat(
            Engines.java(
                    "s3-connector",
                    "tagjoin.engines.S3Upload",
                    settings.get("fs.s3a.endpoint"),
                    settings.get("fs.s3a.access.key"),
                    settings.get(SECRET),
                    bucket,
                    laptop.local().resolve("up").toString())
                .start()
                .waitFor())
        .isZero();
  }

  private static String[] withSettings(String... words) {
    return Stream.concat(
            Arrays.stream(words), settings.entrySet().stream().map(setting -> "-D" + setting))
        .toArray(String[]::new);
  }

  @Test
  void objectsAreReadHereAndAreUpToDateUntilOneIsOverwritten() throws Exception {
    tagjoin.run(withSettings("run", "job.yaml")).exits(0);
    assertThat(laptop.verifiedRows()).isEqualTo(Drop.joined(40, "v"));

    upload();
    assertThat(tagjoin.run(withSettings("run", "job.yaml")).exits(0).err()).contains("up to date");

    laptop.put("up/left/a.csv", Drop.left(40, "w"));
    upload();
    assertThat(tagjoin.run(withSettings("run", "job.yaml")).exits(2).err()).contains("--replace");
    assertThat(new Installed(laptop.local()).run("run", "job.yaml").exits(2).err())
        .contains("HADOOP_CLASSPATH");
  }

  @Test
  void connectorReachesYarnsTasks() throws Exception {
    Drop cluster = Drop.onHdfs().put("job.yaml", job);

    tagjoin
        .with("HADOOP_CONF_DIR", TestHadoop.confDir())
        .run(withSettings("run", cluster.path("job.yaml").toString()))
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
    assertThat(tagjoin.run(withSettings("oozie", "deploy", "job.yaml")).exits(2).err())
        .contains(SECRET + " is a secret");
    Configuration keys = new Configuration();
    keys.set(
        CredentialProviderFactory.CREDENTIAL_PROVIDER_PATH,
        cluster.path("keys.jceks").toString().replace("hdfs://", "jceks://hdfs@"));
    CredentialProvider store = CredentialProviderFactory.getProviders(keys).get(0);
    store.createCredentialEntry(SECRET, settings.get(SECRET).toCharArray());
    store.flush();
    tagjoin
        .run(
            Arrays.stream(withSettings("oozie", "deploy", "job.yaml"))
                .map(
                    word ->
                        word.contains(SECRET)
                            ? "-D"
                                + CredentialProviderFactory.CREDENTIAL_PROVIDER_PATH
                                + "="
                                + keys.get(CredentialProviderFactory.CREDENTIAL_PROVIDER_PATH)
                            : word)
                .toArray(String[]::new))
        .exits(0);

    tagjoin.run("oozie", "submit", "--wait").exits(0);

    assertThat(cluster.verifiedRows()).isEqualTo(Drop.joined(40, "v"));
    assertThat(
            tagjoin
                .run(withSettings("run", cluster.put("job.yaml", job).path("job.yaml").toString()))
                .exits(0)
                .err())
        .contains("up to date");
  }
}
