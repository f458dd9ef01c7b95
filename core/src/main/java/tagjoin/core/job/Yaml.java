package tagjoin.core.job;

import java.util.regex.Pattern;
import tagjoin.core.storage.Json;

/** Writes text so that a job file reads it back unchanged. */
public final class Yaml {
  private static final Pattern PLAIN =
      Pattern.compile("[\\p{L}\\p{N}_./](?:[\\p{L}\\p{N}_./=*-]|[: ](?=[\\p{L}\\p{N}/]))*+");

  private Yaml() {}

  /**
   * Plain where that is safe even between brackets, and otherwise as a JSON string, which is YAML
   * too.
   */
  public static String scalar(String text) {
    return PLAIN.matcher(text).matches() ? text : Json.write(text);
  }
}
