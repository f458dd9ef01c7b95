package tagjoin.pipeline;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;

/**
 * Identifies this build of tagjoin. Each stage's fingerprint includes it, so work that any other
 * build left in a work folder is redone.
 */
public final class Build {
  private static final Properties FACTS = load();

  private Build() {}

  public static String version() {
    return FACTS.getProperty("version", "");
  }

  static String id() {
    return version() + "+" + FACTS.getProperty("built");
  }

  private static Properties load() {
    try (InputStream in = requireNonNull(Build.class.getResourceAsStream("build.properties"))) {
      Properties facts = new Properties();
      facts.load(in);
      return facts;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
