package tagjoin.spec.yaml;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.spec.Yaml;

/**
 * Builds the job of a {@code join} or {@code diff} command, setting by setting. The command then
 * reads its {@link #text} like any job file.
 */
public final class JobDraft {
  private static final String JOIN = "joins.0.";

  /** Limits recursion, since a YAML alias can make a value contain itself. */
  private static final int DEEPEST = 6;

  /**
   * The lists that {@code --set} appends to. A message advises one more value at a time, and
   * following it must not drop the earlier ones.
   */
  private static final Set<Object> APPENDED_TO = Set.of("nulls", "skip_rows");

  /** What {@code --set} can reach. The command itself gives the output's path. */
  private static final Pattern PATH =
      Pattern.compile(
          "name|(?:params|tables\\.(?:left|right)|joins\\.0(?=\\.)|output(?!\\.path$))(?:\\.[^.]+)*");

  private final Map<String, Object> job = new LinkedHashMap<>();
  private final Map<String, Object> join = new LinkedHashMap<>();

  /**
   * Sets the setting at a dotted path. {@code value} is a list, a map, or anything that prints as
   * text. A map is merged into an existing one.
   */
  public JobDraft set(String path, Object value) {
    boolean inJoin = path.startsWith(JOIN);
    List<String> names = List.of(path.substring(inJoin ? JOIN.length() : 0).split("\\.", -1));

    if (inJoin) {
      job.put("joins", List.of(join));
    }
    Object nested = value;
    for (int i = names.size() - 1; i >= 0; i--) {
      nested = Map.of(names.get(i), nested);
    }
    merge(inJoin ? join : job, (Map<?, ?>) nested);
    return this;
  }

  /**
   * Applies one {@code --set PATH=VALUE}. The value is YAML if it is in brackets, braces or quotes,
   * and otherwise text.
   */
  public JobDraft set(String assignment) {
    String[] parts = assignment.split("=", 2);
    if (parts.length < 2) {
      throw TagjoinException.wrongJob(
          "--set takes PATH=VALUE, such as tables.left.skip_lines=2, not %s.",
          Phrases.quoted(assignment));
    }
    if (!PATH.matcher(parts[0]).matches()) {
      throw TagjoinException.wrongJob(
          "--set: %s is not a setting that --set can change. Start with tables.left, tables.right,"
              + " joins.0 or output, as in tables.left.skip_lines=2. For the output's path, use"
              + " --out.",
          Phrases.quoted(parts[0]));
    }
    return set(
        parts[0],
        parts[1].matches("(?s)[\\[{'\"].+")
            ? toObject(JobFile.value("--set " + parts[0], parts[1]), 0)
            : parts[1]);
  }

  public Map<String, Object> settings() {
    return job;
  }

  /** Whether the join has the setting at a dotted path. */
  public boolean joinHas(String path) {
    Object found = join;
    for (String name : path.split("\\.", -1)) {
      found = found instanceof Map<?, ?> settings ? settings.get(name) : null;
    }
    return found != null;
  }

  private static Object toObject(Setting setting, int depth) {
    if (setting.isText()) {
      return setting.text();
    }
    if (depth > DEEPEST) {
      throw setting.wrong("No setting is nested this deep.");
    }
    if (!setting.isMapping()) {
      return setting.items().stream().map(item -> toObject(item, depth + 1)).toList();
    }
    Map<String, Object> entries = new LinkedHashMap<>();
    setting.entries().forEach((name, inner) -> entries.put(name, toObject(inner, depth + 1)));
    return entries;
  }

  private static void merge(Map<String, Object> into, Map<?, ?> more) {
    more.forEach(
        (name, value) -> {
          if (value instanceof Map<?, ?> added) {
            Map<String, Object> both = new LinkedHashMap<>();
            merge(both, into.get(name) instanceof Map<?, ?> earlier ? earlier : Map.of());
            merge(both, added);
            into.put(String.valueOf(name), both);
          } else if (APPENDED_TO.contains(name) && into.containsKey(name)) {
            into.put(
                String.valueOf(name),
                Stream.of(into.get(name), value)
                    .flatMap(own -> own instanceof List<?> items ? items.stream() : Stream.of(own))
                    .distinct()
                    .toList());
          } else {
            into.put(String.valueOf(name), requireNonNull(value));
          }
        });
  }

  /** Writes the job as YAML, with a line for each setting of a table, the join and the output. */
  public String text() {
    StringBuilder text = new StringBuilder();
    job.forEach(
        (name, value) -> {
          if (name.equals("joins")) {
            text.append("joins:\n  - ").append(lines(join, "    ", 0).stripLeading());
          } else {
            int levels = name.equals("tables") ? 2 : name.equals("output") ? 1 : 0;
            text.append(lines(Map.of(name, value), "", levels));
          }
        });
    return text.toString();
  }

  private static String lines(Map<?, ?> settings, String indent, int levels) {
    StringBuilder text = new StringBuilder();
    settings.forEach(
        (name, value) ->
            text.append(indent)
                .append(Yaml.inline(name))
                .append(
                    levels > 0 && value instanceof Map<?, ?> inner
                        ? ":\n" + lines(inner, indent + "  ", levels - 1)
                        : ": " + Yaml.inline(value) + "\n"));
    return text.toString();
  }
}
