package tagjoin.spec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;

/**
 * Several NAME=VALUE pairs in one Oozie property: separated by spaces, and percent-encoded so that
 * neither XML nor Oozie's expressions can change them.
 */
public final class NameValues {
  /** Stands for no pairs, since Oozie fails on an empty value. */
  public static final String NONE = "-";

  private static final String BETWEEN_PROPERTIES = ";;;";

  private NameValues() {}

  public static String encode(Map<String, String> pairs) {
    return pairs.isEmpty()
        ? NONE
        : pairs.entrySet().stream()
            .map(pair -> encode(pair.getKey()) + "=" + encode(pair.getValue()))
            .collect(joining(" "));
  }

  /** Encodes a list of words in the same way as pairs. */
  public static String encodeList(List<String> words) {
    return words.isEmpty() ? NONE : words.stream().map(NameValues::encode).collect(joining(" "));
  }

  public static List<String> decodeList(String text) {
    return Arrays.stream(text.split("[\\s,]+", -1))
        .filter(word -> !word.isEmpty() && !word.equals(NONE))
        .map(NameValues::decode)
        .toList();
  }

  public static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** Decodes pairs. {@code property} names their source in an error message. */
  public static Map<String, String> decode(String property, String text) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String pair : text.strip().split("\\s+", -1)) {
      if (pair.equals(NONE) || pair.isEmpty()) {
        continue;
      }
      if (!pair.matches("(?:[^%=]|%\\p{XDigit}{2})++=(?:[^%]|%\\p{XDigit}{2})*+")) {
        throw TagjoinException.wrongJob(
            "The property '%s' holds %s, which is not NAME=VALUE. Write a space in a value as %%20,"
                + " and %% as %%25.",
            property, Phrases.quoted(pair));
      }
      int equals = pair.indexOf('=');
      pairs.put(decode(pair.substring(0, equals)), decode(pair.substring(equals + 1)));
    }
    return pairs;
  }

  /**
   * Builds a value such as {@code day=${day}}, which Oozie expands from its own properties. That is
   * how {@code -Dday=…} sets a parameter.
   */
  public static String referToProperties(Collection<String> names) {
    return names.isEmpty()
        ? NONE
        : names.stream()
            .map(name -> name + "=${" + name + "}")
            .collect(joining(BETWEEN_PROPERTIES));
  }

  /**
   * Reads the result of {@link #referToProperties} after Oozie has expanded it. A property that no
   * one set has the value {@link #NONE}, and is left out.
   */
  public static Map<String, String> decodeProperties(String text) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String pair : text.split(BETWEEN_PROPERTIES, -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2 && !parts[1].equals(NONE)) {
        pairs.put(parts[0], parts[1]);
      }
    }
    return pairs;
  }

  private static String decode(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }
}
