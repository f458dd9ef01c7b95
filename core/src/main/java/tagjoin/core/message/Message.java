package tagjoin.core.message;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.FormatMethod;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * Words for a person, in three forms that show less and less of the data.
 *
 * @param text for the terminal of whoever runs the job
 * @param keysOnly for the report page, which people pass on
 * @param withoutValues for Oozie's screen and the JSON report, which are open to others
 */
public record Message(String text, String keysOnly, String withoutValues) implements Serializable {
  private static final String WITHHELD = "(withheld)";

  /** Formats all forms. An argument that is itself a message gives each form its own. */
  @FormatMethod
  public static Message of(String format, Object... args) {
    return new Message(
        fill(format, args, Message::text),
        fill(format, args, Message::keysOnly),
        fill(format, args, Message::withoutValues));
  }

  /** A value from the data. */
  public static Message value(String value) {
    return values(List.of(value));
  }

  public static Message values(List<String> values) {
    return new Message(quoted(values), WITHHELD, WITHHELD);
  }

  /** The values of a key's columns. */
  public static Message key(List<String> values) {
    return new Message(quoted(values), quoted(values), WITHHELD);
  }

  /** Text that is made of keys, such as a setting that lists them. */
  public static Message ofKeys(String text) {
    return new Message(text, text, WITHHELD);
  }

  /** Text that is made of values, such as a setting that lists them. */
  public static Message ofValues(String text) {
    return new Message(text, WITHHELD, WITHHELD);
  }

  /** Several messages as one. */
  public static Message join(String separator, List<Message> parts) {
    Function<Function<Message, String>, String> joined =
        form -> parts.stream().map(form).collect(joining(separator));
    return new Message(
        joined.apply(Message::text),
        joined.apply(Message::keysOnly),
        joined.apply(Message::withoutValues));
  }

  private static String quoted(List<String> values) {
    return Words.some(values.stream().map(Words::quoted).toList());
  }

  private static String fill(String format, Object[] args, Function<Message, String> form) {
    Object[] shown =
        Arrays.stream(args).map(arg -> arg instanceof Message m ? form.apply(m) : arg).toArray();
    return String.format(Locale.ROOT, format, shown);
  }
}
