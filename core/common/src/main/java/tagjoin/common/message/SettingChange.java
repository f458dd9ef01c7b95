package tagjoin.common.message;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * A setting that a message advises, spelt both as a job file has it and as an option that can be
 * pasted onto {@code join} or {@code diff}:
 *
 * <pre>
 * SettingChange.ofTable("checks.max_rejected", 2).after("set")
 *     set checks: {max_rejected: 2}
 *     add --set tables.left.checks.max_rejected=2 to the command
 * </pre>
 *
 * @param owner the path of the table, join or output that has the setting, such as "joins.0"
 * @param value YAML on one line
 */
public record SettingChange(String owner, String path, Message value) implements Serializable {
  static final String SOME_TABLE = "tables.TABLE";
  private static final int MOST_NAMES = 12;

  /** A value whose quotes are only for YAML's sake. {@code --set} takes it without them. */
  private static final Pattern NEEDLESSLY_QUOTED =
      Pattern.compile("'([^'\"\\[{][^']*)'|\"([^'\"\\[{\\\\][^\"\\\\]*)\"");

  /** A setting of a table. {@link Message#about} fills in which table later. */
  public static SettingChange ofTable(String path, Object value) {
    return new SettingChange(SOME_TABLE, path, Message.of("%s", value));
  }

  /** A setting of the join. The {@code join} and {@code diff} commands have only one. */
  public static SettingChange ofJoin(String path, Object value) {
    return new SettingChange("joins.0", path, Message.of("%s", value));
  }

  /** A table's {@code columns}, with names that are still to be filled in. */
  public static SettingChange ofNames(int columns) {
    return ofTable(
        "columns",
        IntStream.rangeClosed(1, Math.min(columns, MOST_NAMES))
            .mapToObj(n -> "NAME" + n)
            .collect(joining(", ", "[", columns > MOST_NAMES ? ", …]" : "]")));
  }

  public static SettingChange ofOutput(String path, Object value) {
    return new SettingChange("output", path, Message.of("%s", value));
  }

  SettingChange about(String table) {
    return owner.equals(SOME_TABLE) ? new SettingChange("tables." + table, path, value) : this;
  }

  static String optionFor(String owner) {
    return "--set " + owner + ".";
  }

  /**
   * Renders the setting without a verb. The caller must follow it with a word, since the user would
   * paste a comma or a full stop along with it.
   */
  public Message alone() {
    int depth = StringUtils.countMatches(path, '.');
    Matcher quoted = NEEDLESSLY_QUOTED.matcher(value.text());
    String text =
        quoted.matches() ? value.text().substring(1, value.text().length() - 1) : value.text();
    return Message.of("%s: %s%s", path.replace(".", ": {"), value, "}".repeat(depth))
        .orForCommand(
            Message.of(
                "%s%s=%s", optionFor(owner), path, Message.ofValues(Phrases.asOneWord(text))))
        .advising(this);
  }

  /** Renders the setting after a verb, such as "set". */
  public Message after(String verb) {
    return inPlaceOf(Message.of("%s %s", verb, alone()));
  }

  /**
   * Advises the setting in free words for a job file, such as "raise max_record_bytes". A command
   * still gets the exact {@code --set} option.
   */
  public Message inPlaceOf(Object words) {
    Message own = Message.of("%s", words);
    return own.orForCommand(
        Message.of(
            "%s %s to the command",
            Character.isUpperCase(own.text().charAt(0)) ? "Add" : "add", alone()));
  }
}
