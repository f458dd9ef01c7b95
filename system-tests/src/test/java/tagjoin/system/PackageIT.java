package tagjoin.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tagjoin.system.support.Installed;

/** The archive that users install. {@link OozieIT} deploys with it too. */
class PackageIT {
  /** This JDK, and any that TAGJOIN_TEST_JAVAS lists as a PATH would. */
  static Stream<String> javas() {
    String others = Objects.requireNonNullElse(System.getenv("TAGJOIN_TEST_JAVAS"), "");
    return Stream.concat(
        Stream.of(System.getProperty("java.home")),
        Arrays.stream(others.split(":", -1)).filter(home -> !home.isEmpty()));
  }

  @ParameterizedTest
  @MethodSource("javas")
  void runsEveryExampleWithoutWarningsOrWritingToItself(String javaHome, @TempDir Path folder)
      throws Exception {
    Installed tagjoin = new Installed(folder).with("JAVA_HOME", javaHome).obeyingPermissions();
    List<Path> examples;
    try (Stream<Path> files = Files.list(Installed.home().resolve("conf/examples"))) {
      examples = files.filter(file -> file.toString().endsWith(".yaml")).toList();
    }
    assertThat(examples).hasSizeGreaterThanOrEqualTo(3);
    for (Path example : examples) {
      // Under carry, the output's path must hold the date that the example runs for.
      String night =
          Pattern.compile("\\d{4}-\\d\\d-\\d\\d")
              .matcher(Files.readString(example))
              .results()
              .map(MatchResult::group)
              .findFirst()
              .orElse("out");
      Installed.Result result =
          tagjoin
              .run("run", example.toString(), "--out", example.getFileName() + "/" + night)
              .exits(0);
      assertThat(result.err())
          .contains("Published")
          .doesNotContain("WARN", "SLF4J", "log4j", "[warning]");
      assertThat(result.out()).isEmpty();
    }
  }

  @Test
  void anyFileNameWorksInAnyLocaleWithNoHomeFolder(@TempDir Path folder) throws Exception {
    // The shell makes the file, so that this JVM's own locale does not matter.
    String script =
        "printf 'k,v\\n"
            + "1,\\303\\251\\n"
            + "' > \"$(printf '\\346\\225\\260 [1]:,.csv')\" && exec \"$0\" \"$@\"";
    Installed tagjoin =
        new Installed(folder)
            .with("LC_ALL", "C")
            .with("XDG_CACHE_HOME", "/dev/null/cache")
            .under("sh", "-c", script);

    assertThat(tagjoin.run("join", "*.csv", ".", "--on", "k,v").exits(0).out())
        .isEqualTo("k,v\n1,é\n");
  }

  @ParameterizedTest
  @MethodSource("javas")
  void floatsPairAndPrintTheSameOnEveryJava(String javaHome, @TempDir Path folder)
      throws Exception {
    Files.writeString(folder.resolve("l.csv"), "k\n2e23\n0.29999999999999999\n");
    Files.writeString(folder.resolve("r.csv"), "k,w\n200000000000000000000000,p\n0.3,q\n1e23,r\n");
    Files.writeString(
        folder.resolve("job.yaml"),
        "{tables: {l: {path: l.csv, types: {k: double}}, r: {path: r.csv, types: {k: double}}},"
            + " from: l, joins: [{table: r, type: full, on: k}], output: {path: out}}");

    String rows =
        new Installed(folder)
            .with("JAVA_HOME", javaHome)
            .bash("tagjoin run job.yaml && tail -qn +2 out/part-*")
            .exits(0)
            .out();

    assertThat(rows.lines()).containsExactlyInAnyOrder("2.0E23,p", "0.3,q", "1.0E23,r");
  }

  @Test
  void helpIsReadable(@TempDir Path folder) throws Exception {
    for (String words : List.of("--help", "help", "help run", "join -h", "help oozie schedule")) {
      assertThat(new Installed(folder).bash("tagjoin " + words).exits(0).out())
          .contains("Usage: tagjoin", "-h, --help", "-V, --version")
          .doesNotContain("${");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "tagjoin ru, tagjoin run",
    "tagjoin join --pri, tagjoin join --print-job",
    "tagjoin join --type se, tagjoin join --type semi",
    "tagjoin oozie sch, tagjoin oozie schedule",
    "tagjoin run ni, tagjoin run nightly.yaml",
    "tagjoin stage val, tagjoin stage validate",
    "tagjoin help ver, tagjoin help verify"
  })
  void tabCompletesInAnInteractiveBash(String typed, String completed, @TempDir Path folder)
      throws Exception {
    Files.writeString(folder.resolve("nightly.yaml"), "");
    // After the Tab, Ctrl-A goes to the start of the line, to print it and not run it.
    Files.writeString(
        folder.resolve(".keys"),
        "source \"$PACKAGE/completion/tagjoin.bash\"\n" + typed + "\t\u0001echo \n");

    Installed.Result result =
        new Installed(folder)
            .with("HISTFILE", "/dev/null")
            .with("INPUTRC", "/dev/null")
            .bash("setsid -w bash --norc -i <.keys");

    assertThat(result.out().strip()).isEqualTo(completed);
    assertThat(result.err()).doesNotContain("bad substitution");
  }

  @Test
  void closedPipeIsNoFailureButAFullDiskIs(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("l.csv"), "k,v\n" + "1,a\n".repeat(200_000));
    Files.writeString(folder.resolve("r.csv"), "k\n1\n");
    Installed tagjoin = new Installed(folder);

    Installed.Result head = tagjoin.bash("tagjoin join l.csv r.csv --on k | head -n 1").exits(141);

    assertThat(head.out()).isEqualTo("k,v\n");
    assertThat(head.err()).doesNotContain("Nothing was published");
    for (String more : List.of("", "--print-job")) {
      assertThat(
              tagjoin
                  .bash("tagjoin join l.csv r.csv --on k " + more + " >/dev/full")
                  .exits(1)
                  .err())
          .contains("Standard output is full");
    }
  }

  @Test
  void printedJobRunsWhereverItIsSaved(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("l.csv"), "k\n1\n");

    new Installed(folder)
        .bash(
            """
            set -e; mkdir jobs; print() { tagjoin join l.csv l.csv --on k --print-job "$@"; }
            print --out a >here.yaml; print --out b >jobs/there.yaml; print --out c | cat >jobs/piped.yaml
            for job in here.yaml jobs/*.yaml; do tagjoin run $job; done
            """)
        .exits(0);

    assertThat(folder.toFile().list()).contains("a", "b", "c");
    assertThat(folder.resolve("here.yaml")).content().contains("path: l.csv");
  }

  @Test
  void jobJarHoldsNoHadoopAndNothingThatAClusterHasAnotherCopyOf() throws Exception {
    try (ZipFile jar = new ZipFile(Installed.home().resolve("job/tagjoin-job.jar").toFile())) {
      List<String> classes =
          jar.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class")).toList();

      assertThat(classes)
          .contains("tagjoin/action/OozieAction.class", "tagjoin/shaded/csv/CSVParser.class");
      assertThat(classes)
          .filteredOn(
              name ->
                  !name.matches("(tagjoin|com/github/luben/zstd|net/jpountz|org/xerial/snappy)/.*"))
          .isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("javas")
  @Tag("slow")
  void javaBehindAShimCanChange(String javaHome, @TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("l.csv"), "k\n1\n");
    Files.writeString(
            Files.createDirectory(folder.resolve("bin")).resolve("java"),
            "#!/bin/sh\nexec \"$CHOSEN/bin/java\" \"$@\"\n")
        .toFile()
        .setExecutable(true);
    Installed tagjoin = new Installed(folder).with("JAVA_HOME", folder);

    for (String chosen : List.of(javaHome, System.getProperty("java.home"))) {
      assertThat(
              tagjoin
                  .with("CHOSEN", chosen)
                  .run("join", "l.csv", "l.csv", "--on", "k")
                  .exits(0)
                  .err())
          .doesNotContain("WARN");
    }
  }

  @ParameterizedTest
  @CsvSource({"snappy", "zstd"})
  void codecsWorkWithATemporaryFolderThatRunsNothing(String codec, @TempDir Path folder)
      throws Exception {
    assumeTrue(
        new Installed(folder).bash("unshare --map-root-user --mount true").exit() == 0,
        "A disk of the test's own needs user namespaces");
    Files.writeString(folder.resolve("l.csv"), "k\n1\n");
    Files.writeString(
        folder.resolve("job.yaml"),
        "{tables: {l: {path: l.csv}, r: {path: l.csv}}, from: l, joins: [{table: r, on: k}],"
            + " output: {path: out, format: parquet, compression: "
            + codec
            + "}}");
    Installed tagjoin =
        new Installed(folder)
            .with("JAVA_OPTS", "-Djava.io.tmpdir=" + Files.createDirectory(folder.resolve("tmp")))
            .under(
                "unshare",
                "--map-root-user",
                "--mount",
                "sh",
                "-c",
                "mount -t tmpfs -o noexec none tmp && exec \"$0\" \"$@\"");

    tagjoin.run("run", "job.yaml").exits(0);

    assertThat(
            tagjoin.with("XDG_CACHE_HOME", "/dev/null/cache").run("verify", "out").exits(1).err())
        .contains("noexec", "XDG_CACHE_HOME");
  }

  @Test
  void javaHomeWithoutJavaIsNamed(@TempDir Path folder) throws Exception {
    assertThat(new Installed(folder).with("JAVA_HOME", folder).run("--version").exits(1).err())
        .contains("JAVA_HOME is " + folder + ", which has no bin/java");
  }

  @Test
  void showSpellsOutControlCharactersOnlyForATerminal(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("l.csv"), "k\n1\n\u001b[2J\n" + "2\n".repeat(100_000));
    Files.writeString(folder.resolve("r.csv"), "k\n1\n");
    Installed tagjoin = new Installed(folder);
    tagjoin.run("join", "l.csv", "r.csv", "--on", "k", "--out", "out").exits(0);

    assertThat(
            tagjoin
                .bash("script -qec 'tagjoin show unmatched out' /dev/null </dev/null")
                .exits(0)
                .out())
        .contains("l.csv,3,absent,\\u001B[2J")
        .doesNotContain("\u001b");
    assertThat(tagjoin.bash("tagjoin show unmatched out | head -n 2").exits(141).out())
        .endsWith("l.csv,3,absent,\u001b[2J\n");
  }

  @Test
  void pipesAreReadOnceAndTheSameContentIsUpToDate(@TempDir Path folder) throws Exception {
    Installed tagjoin = new Installed(folder);
    String join =
        "printf 'k,v\\n1,%s\\n' | gzip | tagjoin join - <(echo '{\"k\": 1, \"w\": 2}') --on k ";

    assertThat(tagjoin.bash(join.formatted("a")).exits(0).out()).isEqualTo("k,v,w\n1,a,2\n");
    assertThat(tagjoin.bash("printf 'k\\n1\\n' | tagjoin join - /dev/stdin --on k").exits(0).out())
        .isEqualTo("k\n1\n");
    tagjoin.bash(join.formatted("a") + "--out one.csv").exits(0);
    assertThat(folder.resolve("one.csv")).hasContent("k,v,w\n1,a,2\n");
    tagjoin.bash(join.formatted("a") + "--out out").exits(0);
    assertThat(tagjoin.bash(join.formatted("a") + "--out out").exits(0).err())
        .contains("up to date");
    tagjoin.bash(join.formatted("b") + "--out out").exits(2);
    assertThat(tagjoin.bash("tagjoin join - l.csv --on k --print-job").exits(0).out())
        .contains("path: \"-\"");
  }

  @Test
  void jobWithoutACatalogLoadsNoneOfIcebergsClasses(@TempDir Path folder) throws Exception {
    new Installed(folder)
        .with("JAVA_OPTS", "-Xlog:class+load:file=loaded")
        .run(
            "run",
            Installed.home().resolve("conf/examples/warehouse.yaml").toString(),
            "--out",
            "out")
        .exits(0);

    assertThat(Files.readString(folder.resolve("loaded")))
        .contains("tagjoin.pipeline.Committers")
        .doesNotContain("org.apache.iceberg", "org.sqlite");
  }
}
