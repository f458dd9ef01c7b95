package tagjoin.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the manual's Java example as a Maven project of its own, and runs it. */
class OtherProjectIT {
  private static final String VERSION = System.getProperty("version");
  private static final Pattern ARTIFACT =
      Pattern.compile("(?m)^  <artifactId>(tagjoin[a-z-]*)</artifactId>");
  private static final String POM =
      """
      <project xmlns="http://maven.apache.org/POM/4.0.0">
        <modelVersion>4.0.0</modelVersion>
        <groupId>example</groupId><artifactId>nightly</artifactId><version>1</version>
        <properties><maven.compiler.release>17</maven.compiler.release></properties>
        <dependencies>%s</dependencies>
        <build><plugins>
          <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
          <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId><artifactId>exec-maven-plugin</artifactId><version>3.5.1</version>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <arguments><argument>-cp</argument><classpath/><argument>Nightly</argument></arguments>
              <outputFile>printed.txt</outputFile>
            </configuration>
          </plugin>
        </plugins></build>
      </project>
      """;

  @TempDir Path folder;

  @Test
  void exampleRunsAndPrintsNothingButItsOwnLines() throws Exception {
    String manual = Files.readString(Path.of("../docs/guides/java.md"));
    Path project = Files.createDirectories(folder.resolve("project"));
    Files.writeString(project.resolve("pom.xml"), POM.formatted(block(manual, "xml")));
    Files.writeString(
        Files.createDirectories(project.resolve("src/main/java")).resolve("Nightly.java"),
        block(manual, "java"));
    Files.writeString(project.resolve("nightly.yaml"), block(manual, "yaml"));
    for (String input : List.of("orders-2026-01-31.csv", "customers.csv")) {
      Files.writeString(
          project.resolve(input), block(manual.substring(manual.indexOf("**`" + input)), "csv"));
    }

    Process maven =
        new ProcessBuilder(
                System.getProperty("maven.home") + "/bin/mvn",
                "-B",
                "-q",
                "-Dmaven.repo.local=" + repositoryWithThisBuild(),
                "compile",
                "exec:exec")
            .directory(project.toFile())
            .redirectErrorStream(true)
            .start();
    String said = new String(maven.getInputStream().readAllBytes(), UTF_8);

    assertThat(project.resolve("printed.txt")).as(said).hasContent(block(manual, "text"));
    assertThat(maven.waitFor()).as(said).isZero();
    assertThat(project.resolve("joined/2026-01-31/_SUCCESS")).exists();
  }

  private static String block(String page, String language) {
    return StringUtils.substringBetween(page, "```" + language + "\n", "```");
  }

  /** What "mvn install" would give, without changing the user's own repository. */
  private Path repositoryWithThisBuild() throws IOException {
    Path repository = Files.createDirectory(folder.resolve("repository"));
    try (Stream<Path> groups = Files.list(Path.of(System.getProperty("repository")))) {
      for (Path group : groups.filter(own -> !own.endsWith("tagjoin")).toList()) {
        Files.createSymbolicLink(repository.resolve(group.getFileName()), group);
      }
    }
    try (Stream<Path> poms =
        Files.find(Path.of(".."), 3, (file, kind) -> file.endsWith("pom.xml"))) {
      for (Path pom : poms.filter(own -> !own.startsWith("../engines")).toList()) {
        install(pom, repository);
      }
    }
    return repository;
  }

  private static void install(Path pom, Path repository) throws IOException {
    Matcher artifact = ARTIFACT.matcher(Files.readString(pom));
    assertThat(artifact.find()).as("%s names its artifact", pom).isTrue();
    String name = artifact.group(1) + "-" + VERSION;
    Path home =
        Files.createDirectories(repository.resolve("tagjoin/" + artifact.group(1) + "/" + VERSION));
    Files.copy(pom, home.resolve(name + ".pom"));
    Path jar = pom.resolveSibling("target/" + name + ".jar");
    if (Files.exists(jar)) {
      Files.copy(jar, home.resolve(name + ".jar"));
    }
  }
}
