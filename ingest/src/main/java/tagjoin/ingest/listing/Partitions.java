package tagjoin.ingest.listing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tagjoin.spec.Location;

/** Reads folders called NAME=VALUE as Hive writes them. */
public final class Partitions {
  private static final String HIVES_NULL = "__HIVE_DEFAULT_PARTITION__";

  private Partitions() {}

  /** The values in the folders of a file's path, outermost first. Null is the empty string. */
  public static Map<String, String> of(String file, Collection<String> exceptFolders) {
    List<String> names = List.of(file.split("/", -1));
    Map<String, String> values = new LinkedHashMap<>();
    for (String folder : names.subList(0, names.size() - 1)) {
      Optional<String> name = Location.partitionOf(folder);
      if (name.isPresent() && !exceptFolders.contains(folder)) {
        String value = folder.substring(name.get().length() + 1);
        values.put(unescaped(name.get()), value.equals(HIVES_NULL) ? "" : unescaped(value));
      }
    }
    return values;
  }

  /**
   * Decodes %XX escapes. Unlike in a URL, a plus stays as it is, and so does a percent sign that
   * starts no escape.
   */
  public static String unescaped(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }
}
