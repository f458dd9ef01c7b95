package tagjoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.api.Job;
import tagjoin.api.ProgressListener;
import tagjoin.api.RunResult;
import tagjoin.api.Tagjoin;
import tagjoin.common.json.Json;
import tagjoin.report.Report;

/** Publishes in a table, which Iceberg's own library then reads and changes. */
class IcebergOutputIT {
  private static final String FIRST = "2026-01-01";
  private static final String SECOND = "2026-01-02";
  private static final Expression OF_FIRST = Expressions.equal("day", FIRST);

  @TempDir Path folder;
  private Desk desk;
  @AutoClose private Lake lake;

  @BeforeEach
  void open() throws IOException {
    desk = new Desk(folder).put("r.csv", "k,w\n1,p\n2,q\n");
    lake = new Lake(folder);
    job("", "");
  }

  private Desk job(String table, String join) throws IOException {
    return desk.put(
        "job.yaml",
        """
        %s
        tables: {a: {path: "in/${day}.csv", %s}, b: {path: r.csv}}
        from: a
        joins: [{table: b, on: k, %s}]
        output: {iceberg: s.t, partition: {day: "${day}"}}
        """
            .formatted(Lake.CATALOG, table, join));
  }

  private Desk.Result night(String day, String rows, Object... options) throws IOException {
    desk.put("in/" + day + ".csv", rows.replace('/', '\n') + "\n");
    return again(day, options);
  }

  private Desk.Result again(String day, Object... options) {
    return desk.run(Stream.concat(Stream.of("-p", "day=" + day), Arrays.stream(options)).toArray());
  }

  private Desk.Result command(String words, Object... options) {
    return Desk.tagjoin(
        Stream.of(
                Arrays.stream(words.split(" ", -1)),
                Stream.of(desk.path("job.yaml")),
                Arrays.stream(options))
            .flatMap(Function.identity())
            .toArray());
  }

  @Test
  void eachNightIsOneSnapshotAndTheCommandsWorkFromTheJobFile() throws IOException {
    night(FIRST, "k,v/1,a/9,x").exits(0).says("Output     s.t/day=" + FIRST);
    night(SECOND, "k,v/2,b").exits(0);
    night("2026-01-03", "k,v/1,too,many", "--work", desk.path("elsewhere")).exits(3);
    again(FIRST).exits(0).says("up to date");
    night(FIRST, "k,v/1,new/8,y").exits(2).says("s.t/day=" + FIRST, "--replace");
    again(FIRST, "--replace").exits(0);

    assertThat(lake.rows()).containsExactly("1,new,p," + FIRST, "2,b,q," + SECOND);
    assertThat(lake.table().snapshots()).hasSize(3);
    assertThat(desk.files("lake")).filteredOn(file -> file.endsWith("_report.json")).hasSize(2);
    assertThat(desk.files("lake"))
        .filteredOn(file -> file.toString().matches(".*(_unmatched.*|_report.html|_job.yaml)"))
        .isNotEmpty()
        .allSatisfy(
            file ->
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------"));
    assertThat(command("show unmatched", "-p", "day=" + FIRST).exits(0).out())
        .contains("absent,8,y");
    assertThat(command("history", "--work", desk.path("elsewhere")).exits(0).out())
        .containsPattern(
            "(?s)day=2026-01-01 .*replaced 1 run.*day=2026-01-02 .*day=2026-01-03 .*blocked");
    assertThat(command("trace", "v=b").exits(0).out()).contains(SECOND + ",published");
    command("verify").exits(0).says("Checked 2 outputs");
    command("verify", "-p", "day=" + SECOND).exits(0).neverSays(FIRST);
    command("plan", "-p", "day=" + FIRST, "--ddl").exits(2).says("Iceberg table");
  }

  @Test
  void withoutAPartitionTheWholeTableIsReplaced() throws IOException {
    desk.put(
        "job.yaml",
        Files.readString(desk.path("job.yaml")).replace(", partition: {day: \"${day}\"}", ""));
    night(FIRST, "k,v/1,a").exits(0);
    night(SECOND, "k,v/2,b").exits(2);
    again(SECOND, "--replace").exits(0);

    assertThat(lake.rows()).containsExactly("2,b,q");
    command("verify").exits(0).says("s.t is unchanged");
    job("", "");
    again(FIRST).exits(2).says("s.t is partitioned by nothing, and the output by day");
  }

  @Test
  void newColumnIsAddedAndOneThatIsGoneOrRetypedBlocks() throws IOException {
    night(FIRST, "k,v/1,a").exits(0);
    night(SECOND, "a.b,K,V/new,2,b").exits(0);
    night("2026-01-03", "k,a.b/1,c").exits(3).says("output.columns");
    again("2026-01-03", "--accept", "output.columns").exits(0);
    night("2026-01-04", "k,a.b/1,d").exits(0);
    night(FIRST, "k/1", "--replace").exits(3).says("The output lacks 'v' of s.t");
    job("types: {v: integer}", "");
    night(FIRST, "k,v/1,7", "--replace", "--accept", "output.columns")
        .exits(3)
        .says("has 'v' as long, and s.t has it as string")
        .neverSays("ingest");

    assertThat(lake.rows())
        .containsExactly(
            "1,,p,2026-01-03,c",
            "1,,p,2026-01-04,d",
            "1,a,p," + FIRST + ",",
            "2,b,q," + SECOND + ",new");
  }

  @Test
  void columnThatDisagreesWithThePartitionOrLacksARequiredValueBlocks() throws IOException {
    Schema schema =
        new Schema(
            optional(1, "day", Types.StringType.get()),
            Types.NestedField.required(2, "v", Types.StringType.get()));
    lake.create(schema, PartitionSpec.builderFor(schema).identity("day").build());

    night(FIRST, "k,v,day/1,a," + FIRST + "/2,b," + SECOND)
        .exits(3)
        .says('"' + SECOND + "\" in 'day'");
    night(FIRST, "k,v,day/1,a,").exits(3).says("a null in 'day'");
    night(FIRST, "k,v/1,").exits(3).says("a null in 'v'");
    assertThat(lake.table().snapshots()).isEmpty();

    night(FIRST, "k,v,day/1,a," + FIRST).exits(0);
    assertThat(lake.rows()).containsExactly(FIRST + ",a,1,p");
  }

  /** The Oozie action fails only if the result has a problem. */
  @ParameterizedTest
  @CsvSource({
    "v, string, a null in 'v'",
    "v, long, has it as long",
    "z, string, requires the column"
  })
  void rowsThatTheTableCannotTakeAreAProblemOfTheRun(String column, String type, String says)
      throws IOException {
    Schema schema =
        new Schema(
            optional(1, "day", Types.StringType.get()),
            Types.NestedField.required(2, column, Types.fromPrimitiveString(type)));
    lake.create(schema, PartitionSpec.builderFor(schema).identity("day").build());
    desk.put("in/" + FIRST + ".csv", "k,v\n1,\n");

    RunResult run =
        Tagjoin.builder().build().run(Job.read(folder.resolve("job.yaml")).withParam("day", FIRST));

    assertThat(run.status()).isEqualTo(RunResult.Status.BLOCKED);
    assertThat(run.problems()).hasSize(1);
    assertThat(run.problems().get(0).code()).isEqualTo("invalid_data");
    assertThat(run.problems().get(0).message()).contains(says);
  }

  @Test
  void nightWhoseRowsWereDeletedIsNotUpToDate() throws IOException {
    night(FIRST, "k,v/1,a/2,b").exits(0);
    Lake.deleteAt(lake.table(), FileFormat.PARQUET, lake.files(OF_FIRST).get(0), 0);
    again(FIRST).exits(2).says("some of its rows were deleted");
    command("verify").exits(3);
    again(FIRST, "--replace").exits(0);
    assertThat(lake.rows()).hasSize(2);

    lake.table().newDelete().deleteFromRowFilter(OF_FIRST).commit();
    again(FIRST).exits(2).says("some of its rows were deleted");
    again(FIRST, "--replace").exits(0);
    assertThat(lake.rows()).hasSize(2);
  }

  @Test
  void rewrittenFilesAreOursOnlyIfTheyHaveThePublishedRows() throws IOException {
    job("types: {n: 'decimal(9,2)', at: timestamp}", "");
    night(FIRST, "k,v,n,at/1,a,1.5,2026-01-31 10:00:00/2,b,,").exits(0);
    lake.table()
        .updateSchema()
        .renameColumn("v", "renamed")
        .addColumn("note", Types.StringType.get())
        .commit();
    lake.rewrite(OF_FIRST, rows -> {});
    again(FIRST).exits(0).says("up to date");
    command("verify").exits(0).says("were rewritten", "by count and checksum");
    command("trace", "k=1").exits(0).says("whose files the table no longer has");

    for (String column : List.of("note", "w")) {
      Object before =
          lake.records("s.t", OF_FIRST).stream()
              .filter(row -> row.getField("k").equals("1"))
              .findFirst()
              .orElseThrow()
              .getField(column);
      setWhereKIs1(column, "changed");
      command("verify").exits(3).says("not known to hold just the published rows");
      again(FIRST, "--replace").exits(2).says("even --replace");
      setWhereKIs1(column, before);
    }
    night(FIRST, "k,renamed,n,at/1,z,,", "--replace").exits(0);
    assertThat(lake.rows()).containsExactly("1,z,,,p," + FIRST + ",");
  }

  @Test
  void valueInAListThatWasAddedIsSomeoneElses() throws IOException {
    night(FIRST, "k,v/1,a").exits(0);
    lake.table()
        .updateSchema()
        .addColumn("tags", Types.ListType.ofOptional(9, Types.StringType.get()))
        .addColumn("c", Types.StructType.of(optional(1, "zip", Types.StringType.get())))
        .commit();
    lake.rewrite(OF_FIRST, rows -> {});
    command("verify").exits(0);
    setWhereKIs1("tags", List.of("mine"));
    command("verify").exits(3);

    night(SECOND, "k,v,c.zip/1,a,7").exits(2).says("'c.zip'", "field of a struct");
    night(SECOND, "k,v,V/1,a,b").exits(2).says("in different letter cases");
  }

  @Test
  void nightThatWasRolledBackIsPublishedAgain() throws IOException {
    night(FIRST, "k,v/1,a").exits(0);
    long first = lake.table().currentSnapshot().snapshotId();
    night(FIRST, "k,v/1,new", "--replace").exits(0);
    lake.table().manageSnapshots().rollbackTo(first).commit();

    again(FIRST).exits(2).says("rolled back");
    again(FIRST, "--replace").exits(0);
    assertThat(lake.rows()).containsExactly("1,new,p," + FIRST);
  }

  @Test
  void jobThatReadsAnotherPartitionOfItsOwnTableStaysUpToDate() throws IOException {
    night(FIRST, "k,v/1,a").exits(0);
    desk.put(
        "job.yaml",
        Files.readString(desk.path("job.yaml"))
            .replace("path: r.csv", "iceberg: s.t, partition: {day: " + FIRST + "}")
            .replace(
                "{iceberg: s.t, partition: {day: \"",
                "{select: [k, a.v, w], iceberg: s.t, partition: {day: \""));
    night(SECOND, "k,v/1,b").exits(0);
    again(SECOND).exits(0).says("up to date");
  }

  private void setWhereKIs1(String column, Object value) throws IOException {
    lake.rewrite(
        OF_FIRST,
        rows ->
            rows.stream()
                .filter(row -> row.getField("k").equals("1"))
                .forEach(row -> row.setField(column, value)));
  }

  /**
   * Later releases must compute the same, or they would take every compacted night for someone
   * else's.
   */
  @Test
  void checksumInTheReportStaysAsItIs() throws IOException {
    job(
        "types: {n: 'decimal(9,2)', i: integer, x: double, d: date, at: timestamp, b: boolean}",
        "");
    night(
            FIRST,
            "k,v,n,i,x,d,at,b/1,a,1.5,-7,0.1,2026-01-31,2026-01-31 10:00:00,true/2,,,,,,,",
            "--report",
            desk.path("report.json"))
        .exits(0);

    Report.Iceberg stored =
        Json.read(Files.readString(desk.path("report.json")), Report.class).iceberg();
    assertThat(stored.sides() + " " + stored.checksum()).isEqualTo("LLLLLLLLR 1024db5512b90004");
  }

  @Test
  void openRowsGoFromNightToNightAndABackfillRedoesTheLaterOnes() throws IOException {
    job("", "carry: {for: 3 days}");
    night(FIRST, "k,v/1,a/7,late").exits(0);
    lake.rewrite(OF_FIRST, rows -> {});
    desk.put("r.csv", "k,w\n1,p\n2,q\n7,here\n");
    night(SECOND, "k,v/2,b", "--work", desk.path("other")).exits(0).says("1 brought from " + FIRST);
    assertThat(lake.rows())
        .containsExactly("1,a,p," + FIRST, "2,b,q," + SECOND, "7,late,here," + SECOND);
    assertThat(command("show open", "-p", "day=" + FIRST).exits(0).out()).contains("7,late");
    command("show open", "-p", "day=" + FIRST, "--table", "b").exits(0).neverSays("own value");
    command("show open", "-p", "day=" + FIRST, "--table", "a").exits(2).says("--side right");

    again(FIRST, "--replace", "--work", desk.path("w"))
        .exits(2)
        .says("--work " + desk.path("w") + " --and-later");
    again(FIRST, "--and-later").exits(0).says("s.t/day=" + SECOND + " is redone");
    assertThat(lake.rows())
        .containsExactly("1,a,p," + FIRST, "2,b,q," + SECOND, "7,late,here," + FIRST);
    command("verify").exits(0);
  }

  @Test
  void ofTwoNightsThatTookTheSameOpenRowsOnlyOneCommits() throws IOException {
    job("", "carry: {for: 3 days}");
    night(FIRST, "k,v/1,a/7,late").exits(0);
    desk.put("r.csv", "k,w\n1,p\n7,here\n").put("in/2026-01-03.csv", "k,v\n1,c\n");
    AtomicBoolean overtaken = new AtomicBoolean();
    ProgressListener overtaking =
        new ProgressListener() {
          @Override
          public void jobStarted(String name, String tasks) {
            if (!overtaken.getAndSet(true)) {
              Uncheck.get(() -> night(SECOND, "k,v/1,b", "--work", desk.path("other"))).exits(0);
            }
          }
        };

    RunResult slow =
        Tagjoin.builder()
            .onProgress(overtaking)
            .build()
            .run(Job.read(desk.path("job.yaml")).withParam("day", "2026-01-03"));

    assertThat(slow.problems())
        .singleElement()
        .satisfies(
            problem ->
                assertThat(problem.message()).contains("Another run has published a night of s.t"));
    again("2026-01-03").exits(0);
    assertThat(lake.rows())
        .filteredOn(row -> row.startsWith("7"))
        .containsExactly("7,late,here," + SECOND);
  }

  @Test
  void readerThatSkipsFilesByTheirBoundsLosesNoRow() throws Exception {
    job("types: {x: double}", "");
    String filler =
        IntStream.range(0, 40_000)
            .mapToObj(i -> "/1,1.5," + UUID.nameUUIDFromBytes(("" + i).getBytes(UTF_8)))
            .collect(joining());
    night(
            FIRST,
            "k,x,v/1,NaN,a/1,99,z" + "z".repeat(5000) + filler,
            "-D",
            "tagjoin.task.memory=4000000")
        .exits(0);

    assertThat(lake.files(Expressions.alwaysTrue()))
        .anySatisfy(file -> assertThat(file.splitOffsets()).hasSizeGreaterThan(1));
    assertThat(lake.records("s.t", Expressions.equal("x", 99.0))).hasSize(1);
    assertThat(lake.records("s.t", Expressions.startsWith("v", "zz"))).hasSize(1);
    assertThat(lake.files(Expressions.equal("k", "2"))).isEmpty();
  }

  @Test
  void timestampsAreStoredInMicrosecondsAndNeverRounded() throws Exception {
    desk.put(
            "job.yaml",
            Files.readString(desk.path("job.yaml")).replace("${day}.csv", "${day}.parquet"))
        .put("in/.keep", "");
    try (Duck duck = new Duck()) {
      duck.execute(
          "copy (select '1' k, timestamp_ms '2026-01-31 10:00:00.5' ms, timestamp_ns '2026-01-31"
              + " 10:00:00.000001' ns) to '"
              + desk.path("in/" + FIRST + ".parquet")
              + "'");
      duck.execute(
          "copy (select '1' k, timestamp_ms '2026-01-31' ms, timestamp_ns '2026-01-31"
              + " 10:00:00.000000001' ns) to '"
              + desk.path("in/" + SECOND + ".parquet")
              + "'");
    }
    again(FIRST).exits(0);
    again(SECOND).exits(3).says("'ns' is stored as timestamp, which cannot hold");

    assertThat(lake.rows())
        .containsExactly("1,2026-01-31T10:00:00.500,2026-01-31T10:00:00.000001,p," + FIRST);
    lake.rewrite(OF_FIRST, rows -> {});
    command("verify").exits(0);
  }

  @Test
  void copyOfTheJobsFolderLeavesTheOriginalsTableAlone(@TempDir Path copy) throws IOException {
    night(FIRST, "k,v/1,a").exits(0);
    FileUtils.copyDirectory(folder.toFile(), copy.toFile());

    new Desk(copy)
        .run("-p", "day=" + FIRST, "--replace")
        .exits(2)
        .says("outside the warehouse", "copied");
    command("verify").exits(0);
  }

  @Test
  void noSecretIsStoredOrShown() throws IOException {
    String job = Files.readString(desk.path("job.yaml"));
    desk.put(
        "job.yaml",
        "# 🔑\n"
            + job.replace(
                "warehouse: lake",
                "warehouse: lake, jdbc.password: &same \"hunter2\", jdbc.accessToken: *same"));
    night(FIRST, "k,v/1,a").exits(0);
    night(SECOND, "k,v/1,too,many").exits(3);
    desk.put("job.yaml", job.replace("sqlite:catalog.db", "none://u:hunter2@db"));
    again(FIRST, "--report", desk.path("report.json"))
        .exits(2)
        .says("HADOOP_CLASSPATH")
        .neverSays("hunter2");
    desk.put("job.yaml", job.replace("warehouse: lake", "warehouse: lake, token: '${day}'"));
    again(FIRST).exits(2).says("'token' is a secret", "tagjoin.catalog.token");
    desk.put("job.yaml", job.replace("catalog.db", "${db}"));
    again(FIRST, "-p", "db=catalog.db?password=hunter2").exits(2).says("'uri' is a secret");

    assertThat(desk.files(""))
        .anyMatch(file -> file.endsWith("_job.yaml"))
        .allSatisfy(
            file ->
                assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
                    .doesNotContain("hunter2"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
              type: jdbc      | type: hadoop                | commits safely only on HDFS
              type: jdbc      | type: jdbcc                 | Unknown catalog type
              type: jdbc,     | ``                          | 'catalog' lacks 'type'
              iceberg: s.t    | iceberg: t                  | a namespace and a table
              iceberg: s.t    | path: out                   | 'partition' has no effect without 'iceberg'
              iceberg: s.t    | iceberg: s.t, format: csv   | not a known format
              iceberg: s.t    | iceberg: s.t, work: 's3a://b/w' | no atomic rename
              {day: "${day}"} | {day: "a/${day}"}           | Neither may hold a slash
              {day: "${day}"} | {day: "{day}"}              | Add the $
          jdbc:sqlite:    | sqlite:///                  | such as jdbc:sqlite:catalog.db
          path: r.csv     | iceberg: s.t                | would replace rows that table 'b' reads
          """)
  void wrongSettingIsRefusedBeforeAnyJob(String right, String wrong, String message)
      throws IOException {
    desk.put("job.yaml", Files.readString(desk.path("job.yaml")).replace(right, wrong));
    night(FIRST, "k,v/1,a").exits(2).says(message).neverSays("ingest");
  }
}
