package tagjoin.system.engines;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tagjoin.system.support.Sandbox;

/** The programs that the "engines" modules have fetched. */
final class Engines {
  private Engines() {}

  static String classPath(String module) throws IOException {
    return Files.readString(target(module).resolve("classpath"));
  }

  /** Java with a module's classes, in a folder of its own that gets what it logs. */
  static ProcessBuilder java(String module, String... args) throws IOException {
    Path home = Sandbox.folder(module);
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dfile.encoding=UTF-8",
                "-Djava.io.tmpdir=" + home,
                "-cp",
                target(module).resolve("classes") + ":" + classPath(module)));
    Stream.of("java.lang", "java.net", "java.nio", "java.util", "sun.nio.ch", "sun.util.calendar")
        .forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    command.addAll(List.of(args));
    return new ProcessBuilder(command)
        .directory(home.toFile())
        .redirectError(home.resolve("log").toFile());
  }

  private static Path target(String module) {
    return Path.of(System.getProperty("engines"), module, "target");
  }
}
