package tagjoin.spec;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tagjoin.common.json.Json;

/**
 * Writes values as YAML that a job file reads back unchanged, for generated jobs and for advice in
 * messages.
 */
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

  public static String list(List<String> items) {
    return items.stream().map(Yaml::scalar).collect(joining(", ", "[", "]"));
  }

  /** A mapping on one line, without the entries whose value is null. */
  public static String mapping(Map<?, ? extends @Nullable Object> entries) {
    Map<Object, @Nullable Object> given = new LinkedHashMap<>(entries);
    given.values().removeIf(Objects::isNull);
    return inline(given);
  }

  /** Lists and maps on one line, and anything else as its text. */
  public static String inline(@Nullable Object value) {
    if (value instanceof List<?> items) {
      return items.stream().map(Yaml::inline).collect(joining(", ", "[", "]"));
    }
    return value instanceof Map<?, ?> entries
        ? entries.entrySet().stream()
            .map(entry -> inline(entry.getKey()) + ": " + inline(entry.getValue()))
            .collect(joining(", ", "{", "}"))
        : scalar(String.valueOf(value));
  }
}
