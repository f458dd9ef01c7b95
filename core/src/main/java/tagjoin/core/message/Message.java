package tagjoin.core.message;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * Words for a person, in two forms. The owner of the data sees {@code text}. Oozie's screen and the
 * JSON report are open to others, so they get {@code withoutValues}.
 */
public record Message(String text, String withoutValues) {
  private static final String WITHHELD = "(withheld)";

  /** Formats both forms. An argument that is itself a message gives each form its own. */
  @FormatMethod
  public static Message of(String format, Object... args) {
    return new Message(
        fill(format, args, Message::text), fill(format, args, Message::withoutValues));
  }

  /** A value from the data. */
  public static Message value(String value) {
    return new Message(Words.quoted(value), WITHHELD);
  }

  /** Values from the data. */
  public static Message values(List<String> values) {
    return new Message(Words.some(values.stream().map(Words::quoted).toList()), WITHHELD);
  }

  private static String fill(String format, Object[] args, Function<Message, String> form) {
    Object[] shown =
        Arrays.stream(args).map(arg -> arg instanceof Message m ? form.apply(m) : arg).toArray();
    return String.format(Locale.ROOT, format, shown);
  }
}
