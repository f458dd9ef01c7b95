package tagjoin.spec.yaml;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.spec.DatedPath;
import tagjoin.spec.Location;

/**
 * The values for {@code ${name}} in paths, in {@code where}, in {@code control} and in the settings
 * for Iceberg.
 */
final class Params {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}]*)}");

  private final Map<String, String> values = new TreeMap<>();
  private final Set<String> known = new TreeSet<>();
  private final Map<String, String> given;

  Params(Map<String, Setting> defaults, Map<String, String> given) {
    defaults.forEach((name, setting) -> values.put(name, setting.text()));
    known.addAll(defaults.keySet());
    values.putAll(given);
    this.given = given;
  }

  Set<String> known() {
    return known;
  }

  Map<String, String> values() {
    return values;
  }

  /**
   * Finds the date in a path from {@code --out}. It has no {@code ${name}}, so this looks for the
   * parameters' values in it.
   */
  Optional<DatedPath> dateIn(Location out) {
    Map<String, String> own = new TreeMap<>(values);
    own.values().removeIf(value -> !out.written().contains(value));
    return DatedPath.of(
        own,
        true,
        (name, other) ->
            new Location(out.base(), out.written().replace(requireNonNull(own.get(name)), other)));
  }

  /**
   * Finds the date in a path that is made from {@code settings}. {@code path} makes it, given the
   * text of each.
   */
  Optional<DatedPath> dateIn(
      Stream<Setting> settings, Function<Function<Setting, String>, Location> path) {
    Map<String, String> own = new TreeMap<>();
    settings.forEach(
        setting ->
            REFERENCE
                .matcher(setting.text())
                .results()
                .forEach(
                    reference ->
                        own.put(reference.group(1), valueOf(reference.group(1), setting))));
    return DatedPath.of(
        own,
        false,
        (name, other) ->
            path.apply(
                setting ->
                    fill(setting, used -> used.equals(name) ? other : valueOf(used, setting))));
  }

  String fill(Setting path) {
    return fill(path, name -> valueOf(name, path));
  }

  private static String fill(Setting path, UnaryOperator<String> valueOf) {
    return REFERENCE
        .matcher(path.nonEmptyText())
        .replaceAll(reference -> Matcher.quoteReplacement(valueOf.apply(reference.group(1))));
  }

  static boolean areUsedIn(Setting value) {
    return REFERENCE.matcher(value.text()).find();
  }

  /** Records which parameters a path uses, without needing their values. */
  void mention(Setting path) {
    REFERENCE.matcher(path.text()).results().forEach(reference -> known.add(reference.group(1)));
  }

  private String valueOf(String name, Setting path) {
    known.add(name);
    String value = values.get(name);
    // An unset shell variable would otherwise point the job at the parent folder.
    if (value == null || value.isEmpty()) {
      String suggestion =
          Phrases.nearest(name, values.keySet())
              .filter(near -> !near.equals(name))
              .map(near -> " Did you mean '" + near + "'?")
              .orElse("");
      throw path.wrong(
          "${%s} has no value.%s Give -p %s=VALUE, or a default under 'params'.",
          name, suggestion, name);
    }
    return value;
  }

  /** A misspelt {@code -p} would otherwise run the job on its default, such as the wrong day. */
  void refuseUnknown(String file) {
    for (String name : given.keySet()) {
      if (!known.contains(name)) {
        throw TagjoinException.wrongJob(
            "%s has no parameter '%s'. %s", file, name, Phrases.didYouMean(name, known));
      }
    }
  }
}
