package tagjoin.system.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/**
 * Shortens the start of YARN's containers, which is most of what a test on the cluster costs. The
 * containers of the first job list the classes that they load, and those of later jobs map them
 * from a class-data archive.
 */
final class ContainerArchive {
  private final Path folder = Sandbox.folder("classes");
  private final Path options = folder.resolve("options");
  private final String libraries;

  ContainerArchive(String libraries, Callable<Boolean> aJobHasEnded) throws IOException {
    this.libraries = libraries;
    setOptions("-XX:DumpLoadedClassList=" + folder.resolve("%p.loaded"));
    Thread archiver =
        new Thread(
            () -> {
              try {
                while (!aJobHasEnded.call()) {
                  Thread.sleep(1000);
                }
                archive();
              } catch (Exception e) {
                throw new IllegalStateException("The tests go on without an archive", e);
              }
            });
    archiver.setDaemon(true);
    archiver.start();
  }

  /**
   * Java reads the file of options anew for each container. It uses an archive only if the class
   * path starts with the archived one.
   */
  String javaOptions() {
    return " @" + options + " -cp " + libraries + ":$CLASSPATH";
  }

  private void archive() throws IOException, InterruptedException {
    Set<String> classes = new LinkedHashSet<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path list : files.filter(file -> file.toString().endsWith(".loaded")).toList()) {
        Files.readAllLines(list).stream()
            .filter(line -> !line.startsWith("@"))
            .forEach(line -> classes.add(line.split(" ", 2)[0]));
      }
    }
    String archive = "-XX:SharedArchiveFile=" + folder.resolve("archive");
    List<String> dump =
        List.of(
            System.getProperty("java.home") + "/bin/java",
            "-Xshare:dump",
            archive,
            "-XX:SharedClassListFile=" + Files.write(folder.resolve("classes"), classes),
            "-cp",
            libraries);
    if (new ProcessBuilder(dump)
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start()
            .waitFor()
        == 0) {
      setOptions(archive);
    }
  }

  private void setOptions(String text) throws IOException {
    Files.move(
        Files.writeString(folder.resolve("next"), text), options, StandardCopyOption.ATOMIC_MOVE);
  }
}
