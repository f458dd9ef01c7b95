package tagjoin.spec.yaml;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.TagjoinException;

/** A mapping of the job file in which every name is a known setting. */
record Section(Setting whole, Map<String, Setting> settings) {
  Optional<Setting> optional(String name) {
    return Optional.ofNullable(settings.get(name));
  }

  Setting required(String name) {
    return optional(name)
        .orElseThrow(() -> whole.wrong("'%s' lacks '%s'. Add it.", whole.name(), name));
  }

  boolean has(String name) {
    return settings.containsKey(name);
  }

  /** Returns what {@code reader} makes of a setting, or null if the setting was left out. */
  <T> @Nullable T read(String name, Function<Setting, T> reader) {
    return optional(name).map(reader).orElse(null);
  }

  /** Returns what {@code reader} makes of a setting, or its default if it was left out. */
  <T> T read(String name, Function<Setting, T> reader, T byDefault) {
    return optional(name).map(reader).orElse(byDefault);
  }

  /**
   * Returns the error for a wrong setting. If it was left out, throws as {@link #required} does.
   */
  TagjoinException wrong(String name, String problem) {
    return required(name).wrong("%s", problem);
  }

  /** A section inside this one, which is empty if it was left out. */
  Section section(String name, List<String> known) {
    return optional(name)
        .map(inner -> inner.section(known))
        .orElseGet(() -> new Section(whole, Map.of()));
  }

  /** Refuses settings that would be ignored, since the user expects them to do something. */
  void refuse(List<String> names, String reason) {
    for (String name : names) {
      if (has(name)) {
        throw required(name).wrong("'%s' %s. Remove it.", name, reason);
      }
    }
  }
}
