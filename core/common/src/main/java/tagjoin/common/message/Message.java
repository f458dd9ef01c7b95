package tagjoin.common.message;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.FormatMethod;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A message for the user, rendered once for each audience. Three renderings show less and less of
 * the data, and the fourth is for a command that has no job file.
 *
 * <p>Text from a user's file must enter through {@link #value}, {@link #key}, {@link #name} or
 * their variants, which is how it gets withheld:
 *
 * <pre>
 * Message.of("%s has %s", Message.key(List.of("C-17")), Message.value("Ada"))
 *     text           "C-17" has "Ada"
 *     keysOnly       "C-17" has (withheld)
 *     withoutValues  (withheld) has (withheld)
 * </pre>
 *
 * @param text for the terminal of whoever runs the job
 * @param keysOnly for the report page, which people pass on
 * @param withoutValues for Oozie's screen and the JSON report, which are open to others
 * @param forCommand as {@code text}, but with each {@link SettingChange} as an option
 * @param places the files and lines that it names, in order
 * @param changes the settings that it advises
 */
public record Message(
    String text,
    String keysOnly,
    String withoutValues,
    String forCommand,
    List<FileLine> places,
    List<SettingChange> changes)
    implements Serializable {
  private static final String WITHHELD = "(withheld)";
  private static final int LONGEST_NAME = 200;

  /**
   * Formats every rendering. An argument that is itself a message supplies its matching rendering.
   */
  @FormatMethod
  public static Message of(String format, Object... args) {
    return new Message(
        fill(format, args, Message::text),
        fill(format, args, Message::keysOnly),
        fill(format, args, Message::withoutValues),
        fill(format, args, Message::forCommand),
        Arrays.stream(args)
            .flatMap(
                arg ->
                    arg instanceof Message m
                        ? m.places.stream()
                        : arg instanceof FileLine p ? Stream.of(p) : Stream.empty())
            .toList(),
        Arrays.stream(args)
            .flatMap(arg -> arg instanceof Message m ? m.changes.stream() : Stream.empty())
            .toList());
  }

  /** A value from the data. */
  public static Message value(String value) {
    return values(List.of(value));
  }

  public static Message values(List<String> values) {
    return ofValues(quoted(values));
  }

  /** The values of a key's columns. */
  public static Message key(List<String> values) {
    return ofKeys(quoted(values));
  }

  /** Names from a file's header. In a file that lacks its header, they are a row of data. */
  public static Message names(Collection<String> names) {
    return ofKeys(
        Phrases.some(
            names.stream()
                .map(name -> "'" + Phrases.shortened(name, LONGEST_NAME) + "'")
                .toList()));
  }

  public static Message name(String name) {
    return names(List.of(name));
  }

  /** Text that is made of keys, such as a setting that lists them. */
  public static Message ofKeys(String text) {
    return new Message(text, text, WITHHELD, text, List.of(), List.of());
  }

  /** Text that is made of values, such as a setting that lists them. */
  public static Message ofValues(String text) {
    return new Message(text, WITHHELD, WITHHELD, text, List.of(), List.of());
  }

  /** Concatenates messages, with a separator between them. */
  public static Message join(String separator, List<Message> parts) {
    Function<Function<Message, String>, String> joined =
        rendering -> parts.stream().map(rendering).collect(joining(separator));
    return new Message(
        joined.apply(Message::text),
        joined.apply(Message::keysOnly),
        joined.apply(Message::withoutValues),
        joined.apply(Message::forCommand),
        parts.stream().flatMap(part -> part.places.stream()).toList(),
        parts.stream().flatMap(part -> part.changes.stream()).toList());
  }

  /** Returns this message with the wording of {@code other} for a command that has no job file. */
  public Message orForCommand(Message other) {
    return new Message(
        text,
        keysOnly,
        withoutValues,
        other.forCommand,
        places,
        other.changes.isEmpty() ? changes : other.changes);
  }

  Message advising(SettingChange change) {
    return new Message(text, keysOnly, withoutValues, forCommand, places, List.of(change));
  }

  /**
   * Fills in the table that its {@link SettingChange}s apply to. The code that finds a fault seldom
   * knows the table, so a caller further up adds it.
   */
  public Message about(String table) {
    return new Message(
        text,
        keysOnly,
        withoutValues,
        forCommand.replace(
            SettingChange.optionFor(SettingChange.SOME_TABLE),
            SettingChange.optionFor("tables." + table)),
        places,
        changes.stream().map(change -> change.about(table)).toList());
  }

  private static String quoted(List<String> values) {
    return Phrases.some(values.stream().map(Phrases::quoted).toList());
  }

  private static String fill(String format, Object[] args, Function<Message, String> rendering) {
    Object[] shown =
        Arrays.stream(args)
            .map(arg -> arg instanceof Message m ? rendering.apply(m) : arg)
            .toArray();
    return String.format(Locale.ROOT, format, shown);
  }
}
