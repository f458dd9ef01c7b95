package tagjoin.spec.yaml;

import com.google.errorprone.annotations.FormatMethod;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;

/**
 * One value of a job file, with its name and line. It reads YAML's nodes and not its objects, so
 * {@code NULL}, {@code no} and {@code 010} stay as written.
 */
record Setting(String name, Node node, FileLine place, Function<Node, FileLine> places) {
  boolean isText() {
    return node instanceof ScalarNode;
  }

  /** Whether the value is this one word, such as the "all" of {@code keep: all}. */
  boolean is(String word) {
    return isText() && text().equals(word);
  }

  boolean isMapping() {
    return node instanceof MappingNode;
  }

  String text() {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    throw wrong("'%s' takes one value, not a list or a mapping.", name);
  }

  String nonEmptyText() {
    if (text().isEmpty()) {
      throw wrong("'%s' has no value. Give one; a tab or a space needs quotes around it.", name);
    }
    return text();
  }

  <T> T parsed(String wanted, Function<String, Optional<T>> parser) {
    return parser
        .apply(text())
        .orElseThrow(() -> wrong("'%s' takes %s, not %s.", name, wanted, Phrases.quoted(text())));
  }

  /**
   * Returns the text if it passes {@code test}. Otherwise the error says what is {@code wanted}.
   */
  String checked(String wanted, Predicate<String> test) {
    return parsed(wanted, text -> Optional.of(text).filter(test));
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

  /** Reads one of two words, and returns whether it is {@code first}. */
  boolean isFirstOf(String first, String second) {
    return checked(first + " or " + second, List.of(first, second)::contains).equals(first);
  }

  boolean flag() {
    String word = checked("true or false", text -> text.matches("(?i)true|yes|false|no"));
    return word.matches("(?i)true|yes");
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
          "%s is not a known %s. %s", Phrases.quoted(word), name, Phrases.didYouMean(word, words));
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
    if (is("")) {
      return Map.of();
    }
    if (!(node instanceof MappingNode mapping)) {
      throw wrong("'%s' takes a mapping, with one 'name: value' on each line.", name);
    }
    Map<String, Setting> entries = new LinkedHashMap<>();
    for (NodeTuple entry : mapping.getValue()) {
      FileLine line = places.apply(entry.getKeyNode());
      String key = new Setting(name, entry.getKeyNode(), line, places).text();
      Setting value = new Setting(key, entry.getValueNode(), line, places);
      if (entries.put(key, value) != null) {
        throw value.wrong("'%s' is given twice. Remove one.", key);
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
            "'%s' is not a setting of '%s'. %s",
            entry.name, name, Phrases.didYouMean(entry.name, known));
      }
    }
    return new Section(this, entries);
  }

  @FormatMethod
  TagjoinException wrong(String format, Object... args) {
    return TagjoinException.wrongJob("%s: %s", place, Message.of(format, args));
  }
}
