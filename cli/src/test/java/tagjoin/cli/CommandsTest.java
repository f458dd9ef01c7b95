package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.everit.json.schema.Schema;
import org.everit.json.schema.ValidationException;
import org.everit.json.schema.loader.SchemaLoader;
import org.json.JSONObject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

class CommandsTest {
  @TempDir Path folder;
  private Desk desk;

  @BeforeEach
  void open() throws IOException {
    desk = new Desk(folder).put("l.csv", "k,\"v\nv\"\n1,a\n3,c\n").put("r.csv", "k,w\n01,p\n2,q\n");
  }

  private Desk.Result join(Object... options) {
    return Desk.tagjoin(
        Stream.concat(
                Stream.of("join", desk.path("l.csv"), desk.path("r.csv")), Arrays.stream(options))
            .toArray());
  }

  @Test
  void joinPrintsOneCsvAndLeavesNoFile() {
    String csv =
        join("--on", "k:number", "--type", "full", "-Dmapreduce.job.reduces=3").exits(0).out();

    assertThat(csv).startsWith("k,\"v\nv\",w\n");
    assertThat(csv.lines().skip(2)).containsExactlyInAnyOrder("1,a,p", "3,c,", "2,,q");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("l.csv", "r.csv");
  }

  @Test
  void joinOnlyWarnsOfWhatBlocksAJobButPrintsNothingFromBadData() throws IOException {
    assertThat(join("--on", "k").exits(0).says("No row matches at all").out()).hasLineCount(2);
    desk.job("", "on: k", "").run().exits(3).says("max_unmatched_left").neverSays("100%");

    desk.put("r.csv", "k,w\n");
    join("--on", "k").exits(0).says("Table 'right' has no rows");
    desk.run().exits(3).says("min_rows").neverSays("min_rows: 0");

    desk.put("r.csv", "k,w\n1,p\n2\n");
    assertThat(join("--on", "k").exits(3).says("r.csv:3").out()).isEmpty();
  }

  @Test
  void printedJobGivesTheCommandsRowsButKeepsTheGuardsOfAJob() throws IOException {
    Path out = desk.path("my, out");
    String job =
        join("--on", "k:number", "--type", "left", "--out", out, "--print-job").exits(0).out();
    assertThat(out).doesNotExist();
    validate(job);

    desk.put("job.yaml", job).run().exits(0);
    assertThat(desk.lines("my, out")).containsExactly("1,a,p", "3,c,");

    desk.put("job.yaml", join("--on", "k", "--out", desk.path("other"), "--print-job").out());
    desk.run().exits(3).says("max_unmatched_left");
    desk.put("l.csv", "k,v\n").run().exits(3).says("min_rows");
  }

  private static void validate(String yaml) throws IOException {
    Schema schema =
        SchemaLoader.load(new JSONObject(Files.readString(Path.of("../conf/job.schema.json"))));
    schema.validate(
        new JSONObject((Map<?, ?>) new Load(LoadSettings.builder().build()).loadFromString(yaml)));
  }

  @Test
  void everyExampleFitsTheSchemaAndASlipDoesNot() throws IOException {
    List<Path> examples =
        new Desk(Path.of("../conf"))
            .files("examples").stream().filter(file -> file.toString().endsWith(".yaml")).toList();
    assertThat(examples).hasSizeGreaterThanOrEqualTo(3);
    for (Path example : examples) {
      validate(Files.readString(example));
      assertThatThrownBy(() -> validate(Files.readString(example).replace(" on:", " onn:")))
          .isInstanceOf(ValidationException.class);
    }
  }

  @Test
  void planShowsWhatWasSettledAndWritesNothing() throws IOException {
    desk.put("r.csv", "Title\nk;w\n1;p\n").job("", "on: k", "select: [w as x]");

    assertThat(Desk.tagjoin("plan", desk.path("job.yaml")).exits(0).out())
        .contains(
            "r.csv: UTF-8, semicolons, header on line 2",
            "inner join with b on [k]",
            "broadcast: b takes",
            "columns   x\n",
            "would publish");
    assertThat(folder.toFile().list()).hasSize(3);
  }

  @Test
  void wrongJobIsRefusedBeforeAnyJobStartsAndStillGetsItsReport() throws IOException {
    Desk.Result result =
        desk.put("r.csv", "customer\nx\n")
            .job("", "on: [k=custmer]", "")
            .run("--report", desk.path("copy.json"))
            .exits(2);

    assertThat(result.err())
        .contains(
            "r.csv:1: There is no column 'custmer' in b",
            "job.yaml:6 names it. Did you mean 'customer'?")
        .doesNotContain("map task");
    assertThat(desk.path("copy.json")).content().contains("\"status\": \"failed\"");
    assertThat(desk.path("_tagjoin")).doesNotExist();
    Files.move(desk.path("r.csv"), desk.path("r.CSV"));
    desk.run().exits(2).says("job.yaml:4", "Did you mean 'r.CSV'?");
    desk.run("-Dmapreduce.job.reduces=0", "--report", desk.path("copy.json")).exits(2);
    assertThat(desk.path("copy.json")).content().contains("mapreduce.job.reduces");
  }

  @ParameterizedTest
  @CsvSource({"gzip, .gz", "bzip2, .bz2", "zstd, .zst"})
  void whatIsWrittenReadsBackAsATable(String compression, String extension) throws IOException {
    desk.job(
            "",
            "type: left, on: [k:number]",
            "delimiter: tab, null_text: '\\N', compression: " + compression)
        .run()
        .exits(0);

    assertThat(desk.path("out/part-00000.csv" + extension)).exists();
    assertThat(
            Desk.tagjoin(
                    "join", desk.path("out"), desk.path("l.csv"), "--on", "k", "--type", "semi")
                .exits(0)
                .out())
        .endsWith(",w\n1,a,p\n3,c,\n");
  }

  @Test
  void everyCommandHasHelpWithAnExample() {
    for (String command :
        "run,join,plan,stage,verify,clean,oozie,oozie deploy,oozie submit,oozie schedule,oozie status,oozie rerun,oozie kill"
            .split(",", -1)) {
      String help = Desk.tagjoin((Object[]) (command + " --help").split(" ", -1)).exits(0).out();
      assertThat(help)
          .contains("Examples:", "\n  tagjoin " + command, "Exit codes", "-h, --help")
          .doesNotContain("${picocli");
      assertThat(Desk.tagjoin((Object[]) ("help " + command).split(" ", -1)).exits(0).out())
          .isEqualTo(help);
    }
    assertThat(Desk.tagjoin("--version").exits(0).out()).matches("(?s)tagjoin \\d.*");
    Desk.tagjoin("rnu").exits(2).says("--help");
    Desk.tagjoin("help", "rnu").exits(2).says("Did you mean 'run'?");
    Desk.tagjoin().exits(2).says("Usage");
  }

  @Test
  void mistypedFlagLeavesNoEarlierVerdictInTheReport() throws IOException {
    Path report = desk.path("copy.json");
    join("--on", "k:number", "--report", report).exits(0);
    assertThat(report).content().contains("\"published\"");

    join("--on", "k:number", "--tpye", "left", "--report=" + report).exits(2);

    assertThat(report).content().contains("\"failed\"", "--tpye");
    join("--tpye", "--report", desk.path("r.csv")).exits(2);
    assertThat(desk.path("r.csv")).content().startsWith("k,w");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tagjoin.lock.timeout.ms=abc",
        "mapreduce.job.reduces=100000",
        "tagjoin.task.memory=1g",
        "mapreduce.map.memory.mb=-1"
      })
  void settingOutOfItsRangeIsRefusedByName(String setting) {
    join("--on", "k", "-D", setting).exits(2).says(setting.split("=", -1)).says("whole number");
  }

  @Test
  void printedJobFindsItsControlFileFromAnyFolder() {
    assertThat(
            join(
                    "--on",
                    "k",
                    "--set",
                    "tables.left.control={path: l.ctl, lines: ['{rows}']}",
                    "--print-job")
                .exits(0)
                .out())
        .contains(Path.of("l.ctl").toAbsolutePath().toString());
  }
}
