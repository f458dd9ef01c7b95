package tagjoin.pipeline;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;

/** Which code this is. Work that other code left is redone, so every build counts as other code. */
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
