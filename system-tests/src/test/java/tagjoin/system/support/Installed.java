package tagjoin.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The built archive, unpacked read-only under a path with spaces, and run as its users run it. */
public final class Installed {
  private static Path home;
  private static Path cache;

  private final Path folder;
  private final Map<String, String> environment = new HashMap<>();
  private final List<String> wrapper = new ArrayList<>();

  /** A finished command. */
  public record Result(int exit, String out, String err) {
    public Result exits(int code) {
      assertThat(exit).as(err).isEqualTo(code);
      assertThat(err).doesNotContain("\tat ");
      return this;
    }

    public String id() {
      return exits(0).out.strip();
    }
  }

  /** A command that is running. */
  public record Running(Process process, Path out, Path err) {
    public Result await() throws Exception {
      if (!process.waitFor(8, TimeUnit.MINUTES)) {
        process.destroyForcibly();
      }
      return new Result(process.waitFor(), Files.readString(out), Files.readString(err));
    }
  }

  /** Commands run in {@code folder}. */
  public Installed(Path folder) {
    this.folder = folder;
  }

  public static synchronized Path home() throws Exception {
    if (home == null) {
      Path parent = Files.createDirectory(Sandbox.folder("package").resolve("my programs"));
      assertThat(
              new ProcessBuilder("tar", "-xzf", System.getProperty("package"))
                  .directory(parent.toFile())
                  .start()
                  .waitFor())
          .isZero();
      try (Stream<Path> unpacked = Files.list(parent)) {
        home = unpacked.findFirst().orElseThrow();
      }
      setWritable("a-w");
      Runtime.getRuntime().addShutdownHook(new Thread(() -> setWritable("u+w")));
      cache = Sandbox.folder("cache");
      // The first run makes the class-data archive, which no test should have to wait for.
      new Installed(parent).run("--version").exits(0);
    }
    return home;
  }

  private static void setWritable(String mode) {
    try {
      assertThat(new ProcessBuilder("chmod", "-R", mode, home.toString()).start().waitFor())
          .isZero();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  public Installed with(String variable, Object value) {
    environment.put(variable, value.toString());
    return this;
  }

  /** Puts a command such as {@code prlimit} before tagjoin's own. */
  public Installed under(String... command) {
    wrapper.addAll(List.of(command));
    return this;
  }

  /** Root ignores permissions, unless it gives up that right. */
  public Installed obeyingPermissions() {
    return TestHadoop.USER.equals("root")
        ? under("setpriv", "--bounding-set=-dac_override,-dac_read_search")
        : this;
  }

  /**
   * Runs a script in bash, with the package's {@code bin} on the PATH and its folder in $PACKAGE.
   */
  public Result bash(String script) throws Exception {
    return with("PATH", home().resolve("bin") + ":" + System.getenv("PATH"))
        .with("PACKAGE", home())
        .launch(List.of("bash", "--norc", "-o", "pipefail", "-c", script))
        .await();
  }

  public Running start(String... args) throws Exception {
    return launch(
        Stream.concat(Stream.of(home().resolve("bin/tagjoin").toString()), Arrays.stream(args))
            .toList());
  }

  private Running launch(List<String> words) throws Exception {
    List<String> command = new ArrayList<>(wrapper);
    command.addAll(words);
    Path streams = Sandbox.folder("streams");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(streams.resolve("out").toFile())
            .redirectError(streams.resolve("err").toFile());
    builder
        .environment()
        .keySet()
        .removeAll(Set.of("HADOOP_CONF_DIR", "HADOOP_CLASSPATH", "OOZIE_URL", "OOZIE_AUTH"));
    builder.environment().put("XDG_CACHE_HOME", cache.toString());
    // Short runs finish sooner without the optimising compiler. A test of large data sets its own
    // options.
    builder.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    builder.environment().putAll(environment);
    return new Running(builder.start(), streams.resolve("out"), streams.resolve("err"));
  }

  public Result run(String... args) throws Exception {
    return start(args).await();
  }
}
