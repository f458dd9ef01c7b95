package tagjoin.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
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
      Installed.Result result =
          tagjoin
              .run("run", example.toString(), "--out", example.getFileName().toString())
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

  @Test
  void completionKnowsTheCommands() throws Exception {
    assertThat(Installed.home().resolve("completion/tagjoin.bash"))
        .content()
        .contains("oozie", "--print-job");
  }

  @Test
  void jobJarHoldsNoHadoopAndNothingThatAClusterHasAnotherCopyOf() throws Exception {
    try (ZipFile jar = new ZipFile(Installed.home().resolve("job/tagjoin-job.jar").toFile())) {
      List<String> classes =
          jar.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class")).toList();

      assertThat(classes)
          .contains("tagjoin/pipeline/OozieAction.class", "tagjoin/shaded/csv/CSVParser.class");
      assertThat(classes)
          .filteredOn(name -> !name.matches("(tagjoin|com/github/luben/zstd|org/xerial/snappy)/.*"))
          .isEmpty();
    }
  }
}
