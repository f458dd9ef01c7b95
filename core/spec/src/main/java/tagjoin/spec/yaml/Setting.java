package tagjoin.spec.yaml;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;

/**
 * One value of a job file, with its name and line. It reads YAML's nodes and not its objects, so
 * {@code NULL}, {@code no} and {@code 010} stay as written.
 */
final class Setting {
  private final String name;
  private final Node node;
  private final FileLine place;
  private final Function<Node, FileLine> places;

  Setting(String name, Node node, FileLine place, Function<Node, FileLine> places) {
    this.name = name;
    this.node = node;
    this.place = place;
    this.places = places;
  }

  String name() {
    return name;
  }

  FileLine place() {
    return place;
  }

  boolean isText() {
    return node instanceof ScalarNode;
  }

  boolean isMapping() {
    return node instanceof MappingNode;
  }

  String text() {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    throw wrong("'" + name + "' takes one value, not a list or a mapping.");
  }

  String nonEmptyText() {
    if (text().isEmpty()) {
      throw wrong(
          "'" + name + "' has no value. Give one; a tab or a space needs quotes around it.");
    }
    return text();
  }

  <T> T parsed(String wanted, Function<String, Optional<T>> parser) {
    return parser
        .apply(text())
        .orElseThrow(
            () ->
                wrong("'" + name + "' takes " + wanted + ", not " + Phrases.quoted(text()) + "."));
  }

  long wholeNumber(long least, long most) {
    return parsed(
        "a whole number from " + least + " to " + Phrases.number(most),
        text ->
            Optional.of(text)
                .filter(digits -> digits.matches("\\d{1,18}"))
                .map(Long::parseLong)
                .filter(number -> number >= least && number <= most));
  }

  boolean flag() {
    return parsed(
        "true or false",
        text ->
            switch (text.toLowerCase(Locale.ROOT)) {
              case "true", "yes" -> Optional.of(true);
              case "false", "no" -> Optional.of(false);
              default -> Optional.empty();
            });
  }

  <E extends Enum<E>> E choice(Class<E> type) {
    return choice(List.of(type.getEnumConstants()));
  }

  <E extends Enum<E>> E choice(List<E> all) {
    String word = text();
    List<String> words = all.stream().map(E::toString).toList();
    int index = words.indexOf(word.toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw wrong(
          Phrases.quoted(word)
              + " is not a known "
              + name
              + ". "
              + Phrases.didYouMean(word, words));
    }
    return all.get(index);
  }

  /** The items of a list. One value counts as a list of one. */
  List<Setting> items() {
    return node instanceof SequenceNode list
        ? list.getValue().stream()
            .map(item -> new Setting(name, item, places.apply(item), places))
            .toList()
        : List.of(this);
  }

  List<String> texts() {
    return items().stream().map(Setting::text).toList();
  }

  /** The entries of a mapping whose names the user chooses. */
  Map<String, Setting> entries() {
    if (isText() && text().isEmpty()) {
      return Map.of();
    }
    if (!(node instanceof MappingNode mapping)) {
      throw wrong("'" + name + "' takes a mapping, with one 'name: value' to a line.");
    }
    Map<String, Setting> entries = new LinkedHashMap<>();
    for (NodeTuple entry : mapping.getValue()) {
      FileLine line = places.apply(entry.getKeyNode());
      String key = new Setting(name, entry.getKeyNode(), line, places).text();
      Setting value = new Setting(key, entry.getValueNode(), line, places);
      if (entries.put(key, value) != null) {
        throw value.wrong("'" + key + "' is given twice. Remove one.");
      }
    }
    return entries;
  }

  /** The entries of a mapping that may hold only the {@code known} settings. */
  Section section(List<String> known) {
    Map<String, Setting> entries = entries();
    for (Setting entry : entries.values()) {
      if (!known.contains(entry.name)) {
        throw entry.wrong(
            "'"
                + entry.name
                + "' is not a setting of '"
                + name
                + "'. "
                + Phrases.didYouMean(entry.name, known));
      }
    }
    return new Section(this, entries);
  }

  TagjoinException wrong(String problem) {
    return TagjoinException.wrongJob("%s: %s", place, problem);
  }
}
