package tagjoin.spec.yaml;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A mapping of the job file in which every name is a known setting. */
record Section(Setting whole, Map<String, Setting> settings) {
  Optional<Setting> optional(String name) {
    return Optional.ofNullable(settings.get(name));
  }

  Setting required(String name) {
    return optional(name)
        .orElseThrow(() -> whole.wrong("'" + whole.name() + "' lacks '" + name + "'. Add it."));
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
      optional(name)
          .ifPresent(
              setting -> {
                throw setting.wrong("'" + name + "' " + reason + ". Remove it.");
              });
    }
  }
}
