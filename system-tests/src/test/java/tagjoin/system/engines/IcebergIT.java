package tagjoin.system.engines;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnJre;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.system.support.Drop;
import tagjoin.system.support.Installed;
import tagjoin.system.support.Sandbox;
import tagjoin.system.support.TestHadoop;
import tagjoin.system.support.TestOozie;

/** The package with Iceberg's REST server, a Hive metastore, S3, HDFS, Oozie and Spark. */
class IcebergIT {
  private static final String TOKEN = "only-for-this-test";
  private static final String FIRST = "2026-01-01";
  private static final String JOB =
      """
      catalog: %s
      tables:
        left: {path: "in/${day}.csv", types: {%s}}
        right: {path: right.csv}
      from: left
      joins: [{table: right, on: k, carry: {for: 3 days}}]
      output: {iceberg: %s, partition: {day: "${day}"}}
      """;

  private static final List<AutoCloseable> STARTED = new ArrayList<>();
  private static String onHdfs;
  private static Sql spark;

  private final String table = "sales.t" + UUID.randomUUID().toString().replace("-", "");
  private Drop laptop;
  private Installed tagjoin;

  @BeforeAll
  static void start() throws Exception {
    onHdfs = rest(Drop.onHdfs().root().toString(), Map.of());
    spark =
        Sql.sparkWithIceberg(
            Map.of(
                "spark.sql.catalog.lake",
                "org.apache.iceberg.spark.SparkCatalog",
                "spark.sql.catalog.lake.type",
                "rest",
                "spark.sql.catalog.lake.uri",
                onHdfs,
                "spark.sql.catalog.lake.token",
                TOKEN,
                "spark.sql.catalog.lake.cache-enabled",
                "false",
                "spark.sql.defaultCatalog",
                "lake",
                "spark.sql.datetime.java8API.enabled",
                "true",
                "spark.testing",
                "true"));
    STARTED.add(spark);
    spark.run("create namespace sales");
  }

  /** Starts a REST catalog, and returns its address. */
  private static String rest(String warehouse, Map<String, String> hadoop) throws Exception {
    int port = Servers.freePort();
    List<String> args =
        new ArrayList<>(
            List.of("tagjoin.engines.RestCatalog", String.valueOf(port), TOKEN, warehouse));
    hadoop.forEach((name, value) -> args.add(name + "=" + value));
    // The connector comes first, since Iceberg's jar of tests has a stub for one of its classes.
    STARTED.add(
        Servers.start(
                Engines.java(
                    "rest-catalog",
                    String.join(
                        ":",
                        Engines.classes("rest-catalog"),
                        Engines.classPath("s3-connector"),
                        Engines.classPath("rest-catalog")),
                    args),
                port)
            ::destroy);
    return "http://127.0.0.1:" + port;
  }

  @AfterAll
  static void stop() throws Exception {
    for (AutoCloseable server : STARTED) {
      server.close();
    }
  }

  @BeforeEach
  void drop() throws Exception {
    laptop =
        Drop.onDisk()
            .put("right.csv", "k,w\n1,p\n2,q\n")
            .put("in/" + FIRST + ".csv", "k,v\n1,a\n2,b\n7,late\n");
    tagjoin = new Installed(laptop.local());
  }

  private static String catalogAt(String address) {
    return "{type: rest, uri: '%s', token: %s}".formatted(address, TOKEN);
  }

  private Installed.Result night(String day, String... options) throws Exception {
    return tagjoin.run(
        Stream.concat(Stream.of("run", "job.yaml", "-p", "day=" + day), Arrays.stream(options))
            .toArray(String[]::new));
  }

  /** Reads the table with a job of its own, into a folder. */
  private List<String> read(String catalog, String select, String... options) throws Exception {
    laptop
        .put("none.csv", "k\nnone\n")
        .put(
            "read.yaml",
            "{catalog: %s, tables: {t: {iceberg: %s}, n: {path: none.csv}}, from: t, joins: [{table: n, type: anti, on: ['k:text'], checks: {max_unmatched_left: 100%%}}], output: {path: read, select: [%s]}}"
                .formatted(catalog, table, select));
    tagjoin
        .run(
            Stream.concat(Stream.of("run", "read.yaml", "--replace"), Arrays.stream(options))
                .toArray(String[]::new))
        .exits(0);
    return laptop.rows("read");
  }

  @Test
  void sparkReadsWhatIsCommittedAndItsUpkeepLosesNoReport() throws Exception {
    laptop.put(
        "job.yaml",
        JOB.formatted(
            catalogAt(onHdfs),
            "i: integer, n: 'decimal(5,2)', wide: decimal, x: double, b: boolean, d: date, at:"
                + " timestamp",
            table));
    String header = "k,i,n,wide,x,b,d,at\n";
    laptop.put(
        "in/" + FIRST + ".csv",
        header
            + "1,-7,1.5,-0.000000001,NaN,true,1000-02-28,2026-03-29 02:30:00.000001\n"
            + "2,,,,,,,\n"
            + "7,7,,,,,,\n");
    night(FIRST).exits(0);
    List<String> rows =
        List.of(
            "1|-7|1.50|-1E-9|NaN|true|1000-02-28|2026-03-29T02:30:00.000001|p|" + FIRST,
            "2|NULL|NULL|NULL|NULL|NULL|NULL|NULL|q|" + FIRST);
    assertThat(spark.run("select * from " + table)).isEqualTo(rows);
    assertThat(
            spark.run(
                "select k from "
                    + table
                    + " where n = 1.5 and i < 0 and isnan(x) and day = '"
                    + FIRST
                    + "'"))
        .containsExactly("1");

    spark.run(
        "call system.rewrite_data_files(table => '"
            + table
            + "', options => map('rewrite-all', 'true'))");
    spark.run(
        "call system.expire_snapshots(table => '"
            + table
            + "', older_than => timestamp '2200-01-01')");
    spark.run(
        "call system.remove_orphan_files(table => '"
            + table
            + "', older_than => timestamp '2200-01-01')");
    assertThat(spark.run("select file_path from " + table + ".all_data_files"))
        .hasSize(1)
        .noneMatch(file -> file.contains("/part-"));

    assertThat(tagjoin.run("verify", "job.yaml").exits(0).err())
        .contains("were rewritten", "by count and checksum");
    assertThat(tagjoin.run("show", "open", "job.yaml", "-p", "day=" + FIRST).exits(0).out())
        .contains("7,7");
    laptop.put("right.csv", "k,w\n1,p\n7,here\n").put("in/2026-01-02.csv", header + "1,1,,,,,,\n");
    night("2026-01-02").exits(0);
    assertThat(tagjoin.run("history", "job.yaml").exits(0).out())
        .contains("day=" + FIRST, "day=2026-01-02");
    assertThat(spark.run("select k, w, day from " + table + " where i > 0"))
        .containsExactly("1|p|2026-01-02", "7|here|2026-01-02");

    spark.run("update " + table + " set w = 'changed' where k = '2'");
    assertThat(tagjoin.run("verify", "job.yaml").exits(3).err())
        .contains("day=" + FIRST + " has changed");
    assertThat(night(FIRST, "--and-later").exits(2).err()).contains("even --replace");
  }

  @ParameterizedTest
  @CsvSource({"2,parquet", "3,parquet", "2,orc"})
  void whatSparkWroteUpdatedDeletedFromAndEvolvedIsReadAsSparkReadsIt(int version, String format)
      throws Exception {
    spark.run(
        "create table %s (k int, v string, n decimal(5,2), gone string, at timestamp, c struct<zip: string>) using iceberg partitioned by (bucket(2, k)) tblproperties ('format-version' = '%d', 'write.format.default' = '%s', 'write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read')"
            .formatted(table, version, format));
    spark.run(
        "insert into "
            + table
            + " select id, 'v' || id, id / 4, 'old', timestamp '2026-01-31 02:00:00Z',"
            + " named_struct('zip', '0' || id) from range(60)");
    spark.run("delete from " + table + " where k % 5 = 0");
    spark.run("update " + table + " set v = 'changed' where k % 7 = 0");
    for (String change :
        List.of(
            "rename column v to renamed",
            "drop column gone",
            "add column gone string",
            "alter column k type bigint",
            "alter column n type decimal(20,2)",
            "add column c.city string",
            "add partition field gone")) {
      spark.run("alter table " + table + " " + change);
    }
    spark.run(
        "insert into "
            + table
            + " values (100, 'new', 1, null, named_struct('zip', null, 'city', 'Oslo'), 'again')");
    spark.run("delete from " + table + " where k = 1");

    assertThat(spark.run("select file_format from " + table + ".delete_files"))
        .contains(version == 3 ? "PUFFIN" : format.toUpperCase(Locale.ROOT));
    assertThat(read(catalogAt(onHdfs), "k, renamed, n, gone, c.zip, c.city, at"))
        .hasSize(48)
        .isEqualTo(
            spark.run(
                "select concat_ws(',', k, renamed, n, coalesce(gone, ''), coalesce(c.zip, ''),"
                    + " coalesce(c.city, ''), if(at is null, '', '2026-01-31 02:00:00Z')) from "
                    + table));
  }

  @Test
  void commitWhoseOutcomeIsUnknownIsLookedUp() throws Exception {
    laptop.put("job.yaml", JOB.formatted(catalogAt(onHdfs), "", table));
    lose("conflict");
    night(FIRST).exits(0);

    laptop.put("in/" + FIRST + ".csv", "k,v\n1,new\n");
    lose("request");
    assertThat(night(FIRST, "--replace").exits(1).err())
        .contains("It may be published", "was not confirmed", "Run the same command again")
        .doesNotContain("Nothing was published");
    assertThat(spark.run("select v from " + table)).containsExactly("a", "b");

    lose("answer");
    assertThat(night(FIRST, "--replace").exits(0).err()).contains("validate: up to date");
    assertThat(spark.run("select v from " + table)).containsExactly("new");
    assertThat(spark.run("select count(*) from " + table + ".snapshots")).containsExactly("2");

    lose("conflict");
    laptop.put("in/" + FIRST + ".csv", "k,v\n1,newer\n");
    night(FIRST, "--replace").exits(0);
    assertThat(spark.run("select v from " + table)).containsExactly("newer");

    laptop.put("job.yaml", JOB.formatted(catalogAt(onHdfs).replace(TOKEN, "mistaken"), "", table));
    assertThat(night(FIRST).exits(1).err()).contains("credentials").doesNotContain("mistaken");
  }

  private static void lose(String what) throws Exception {
    assertThat(
            HttpClient.newHttpClient()
                .send(
                    HttpRequest.newBuilder(URI.create(onHdfs + "/lose/" + what))
                        .POST(HttpRequest.BodyPublishers.noBody())
                        .build(),
                    HttpResponse.BodyHandlers.discarding())
                .statusCode())
        .isEqualTo(200);
  }

  @Test
  void tableMayLieOnS3UnderItsOwnScheme() throws Exception {
    try (S3Server s3 = S3Server.start()) {
      s3.upload("lake", Sandbox.folder("nothing"));
      Map<String, String> hadoop = new HashMap<>(s3.settings());
      hadoop.put("fs.s3.impl", "org.apache.hadoop.fs.s3a.S3AFileSystem");
      String catalog = catalogAt(rest("s3://lake/wh", hadoop));
      laptop.put("job.yaml", JOB.formatted(catalog, "", table));
      tagjoin.with("HADOOP_CLASSPATH", Engines.classPath("s3-connector"));

      replaceANightAndCarryItsOpenRow(catalog, s3.withSettings());
    }
  }

  @Test
  void catalogMayBeAHiveMetastore() throws Exception {
    int port = Servers.freePort();
    STARTED.add(
        Servers.start(Engines.java("hive", "tagjoin.engines.Metastore", String.valueOf(port)), port)
            ::destroy);
    String catalog = "{type: hive, uri: 'thrift://127.0.0.1:%d', warehouse: lake}".formatted(port);
    laptop.put("job.yaml", JOB.formatted(catalog, "", table));
    assertThat(night(FIRST).exits(2).err()).contains("HADOOP_CLASSPATH");
    tagjoin.with("HADOOP_CLASSPATH", Engines.classPath("hive"));

    replaceANightAndCarryItsOpenRow(catalog);
  }

  private void replaceANightAndCarryItsOpenRow(String catalog, String... settings)
      throws Exception {
    night(FIRST, settings).exits(0);
    laptop.put("in/" + FIRST + ".csv", "k,v\n1,new\n7,late\n");
    night(FIRST, ArrayUtils.add(settings, "--replace")).exits(0);
    laptop.put("right.csv", "k,w\n1,p\n7,here\n").put("in/2026-01-02.csv", "k,v,more\n1,c,m\n");
    night("2026-01-02", settings).exits(0);

    tagjoin.run(ArrayUtils.insert(0, settings, "verify", "job.yaml")).exits(0);
    assertThat(read(catalog, "day, v, more", settings))
        .containsExactly(FIRST + ",new,", "2026-01-02,c,m", "2026-01-02,late,");
  }

  @Test
  @EnabledOnJre(
      value = JRE.JAVA_17,
      disabledReason = "Oozie's launcher installs a SecurityManager, which needs JDK 17")
  void workflowReadsOneTableAndCommitsToAnotherWithATokenThatOozieNeverSees() throws Exception {
    spark.run(
        "create table "
            + table
            + "_right (k string, w string) using iceberg tblproperties ('write.delete.mode' ="
            + " 'merge-on-read')");
    spark.run(
        "insert into "
            + table
            + "_right select /*+ coalesce(1) */ * from values ('1', 'p'), ('2', 'q'), ('2',"
            + " 'gone')");
    spark.run("delete from " + table + "_right where w = 'gone'");
    Drop cluster = Drop.onHdfs().withCopyOf(laptop, "in");
    String job =
        JOB.formatted(catalogAt(onHdfs), "", table)
            .replace("path: right.csv", "iceberg: " + table + "_right");
    laptop
        .put("job.yaml", job)
        .put(
            "job.properties",
            "app=%s%ndataRoot=%s%n".formatted(cluster.path("app"), cluster.root()));
    tagjoin.with("HADOOP_CONF_DIR", TestHadoop.confDir()).with("OOZIE_URL", TestOozie.url());
    TestOozie.installSharelib();
    assertThat(tagjoin.run("oozie", "deploy", "job.yaml").exits(2).err())
        .contains("'token' holds a secret");
    laptop.put("job.yaml", job.replace(", token: " + TOKEN, ""));
    assertThat(
            tagjoin
                .run("oozie", "deploy", "job.yaml", "-Dtagjoin.catalog.token=" + TOKEN)
                .exits(2)
                .err())
        .contains("is a secret");
    tagjoin
        .run(
            "oozie",
            "deploy",
            "job.yaml",
            Engines.storeSecret(cluster, "tagjoin.catalog.token", TOKEN))
        .exits(0);

    tagjoin.run("oozie", "submit", "-p", "day=" + FIRST, "--wait").exits(0);

    assertThat(spark.run("select * from " + table))
        .containsExactly("1|a|p|" + FIRST, "2|b|q|" + FIRST);
  }
}
