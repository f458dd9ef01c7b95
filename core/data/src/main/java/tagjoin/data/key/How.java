package tagjoin.data.key;

import com.google.gson.TypeAdapter;
import com.google.gson.annotations.JsonAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tagjoin.common.message.EnumNames;
import tagjoin.data.text.Ignore;

/**
 * The rule by which two keys are compared, such as "number" or "ignore-case". It never changes a
 * value in the output.
 *
 * @param ignored the differences that do not count; empty unless the keys are compared as text
 */
@JsonAdapter(How.AsName.class)
public record How(As as, Set<Ignore> ignored) {
  /** Case counts; spaces around the key and Unicode composition do not. */
  public static final How TEXT = new How(As.TEXT, Set.of());

  public static final How EXACT = new How(As.EXACT, Set.of());
  public static final How NUMBER = new How(As.NUMBER, Set.of());
  public static final How DATE = new How(As.DATE, Set.of());

  /** Every word that a job file can use for such a rule. */
  public static final List<String> WORDS =
      Stream.concat(
              Arrays.stream(As.values()).map(EnumNames::of),
              Arrays.stream(Ignore.values()).map(Ignore::toString))
          .toList();

  /** What a key is read as. */
  public enum As {
    TEXT,
    EXACT,
    NUMBER,
    DATE
  }

  public How {
    Set<Ignore> inOrder = EnumSet.noneOf(Ignore.class);
    inOrder.addAll(ignored);
    ignored = Collections.unmodifiableSet(inOrder);
  }

  public static How ignoring(Ignore... ignored) {
    return new How(As.TEXT, Set.of(ignored));
  }

  /** One word, or a chain such as "ignore-case:ignore-leading-zeros". */
  public static Optional<How> parse(String text) {
    List<String> words =
        Arrays.stream(text.toLowerCase(Locale.ROOT).split(":", -1)).map(String::strip).toList();
    Ignore[] chain =
        Arrays.stream(Ignore.values())
            .filter(one -> words.contains(one.toString()))
            .toArray(Ignore[]::new);
    return chain.length == words.size()
        ? Optional.of(ignoring(chain))
        : Stream.of(TEXT, EXACT, NUMBER, DATE)
            .filter(how -> words.equals(List.of(how.toString())))
            .findFirst();
  }

  /** A text rule that ignores everything that either of the two rules ignores. */
  public How and(How other) {
    return new How(
        As.TEXT,
        Stream.concat(ignored.stream(), other.ignored.stream()).collect(Collectors.toSet()));
  }

  public boolean isNumber() {
    return as == As.NUMBER;
  }

  public boolean isDate() {
    return as == As.DATE;
  }

  @Override
  public String toString() {
    return ignored.isEmpty()
        ? EnumNames.of(as)
        : ignored.stream().map(Ignore::toString).collect(Collectors.joining(":"));
  }

  /**
   * Writes a rule to JSON like an enum constant, such as IGNORE_CASE. Stored fingerprints depend on
   * this spelling.
   */
  static final class AsName extends TypeAdapter<How> {
    @Override
    public void write(JsonWriter out, How how) throws IOException {
      out.value(how.toString().toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    @Override
    public How read(JsonReader in) throws IOException {
      return parse(in.nextString().replace('_', '-')).orElseThrow();
    }
  }
}
