package tagjoin.system.engines;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.alias.CredentialProvider;
import org.apache.hadoop.security.alias.CredentialProviderFactory;
import tagjoin.system.support.Drop;
import tagjoin.system.support.Sandbox;

/** The programs that the "engines" modules have fetched. */
final class Engines {
  private Engines() {}

  static String classPath(String module) throws IOException {
    return Files.readString(target(module).resolve("classpath"));
  }

  /** Java with a module's classes, in a folder of its own that gets what it logs. */
  static ProcessBuilder java(String module, String... args) throws IOException {
    return java(module, classes(module) + ":" + classPath(module), List.of(args));
  }

  static String classes(String module) {
    return target(module).resolve("classes").toString();
  }

  /** The same with any class path. */
  static ProcessBuilder java(String module, String classPath, List<String> args)
      throws IOException {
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
                classPath));
    Stream.of("java.lang", "java.net", "java.nio", "java.util", "sun.nio.ch", "sun.util.calendar")
        .forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    command.addAll(args);
    return new ProcessBuilder(command)
        .directory(home.toFile())
        .redirectError(home.resolve("log").toFile());
  }

  /** Puts a secret in a credential store on HDFS, and returns the option that names that store. */
  static String storeSecret(Drop cluster, String name, String secret) throws IOException {
    String provider = cluster.path("keys.jceks").toString().replace("hdfs://", "jceks://hdfs@");
    Configuration keys = new Configuration();
    keys.set(CredentialProviderFactory.CREDENTIAL_PROVIDER_PATH, provider);
    CredentialProvider store = CredentialProviderFactory.getProviders(keys).get(0);
    store.createCredentialEntry(name, secret.toCharArray());
    store.flush();
    return "-D" + CredentialProviderFactory.CREDENTIAL_PROVIDER_PATH + "=" + provider;
  }

  private static Path target(String module) {
    return Path.of(System.getProperty("engines"), module, "target");
  }
}
