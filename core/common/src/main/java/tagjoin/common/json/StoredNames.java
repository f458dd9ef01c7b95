package tagjoin.common.json;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes records as JSON for a fingerprint that is stored. Each component gets the name that is
 * listed here for its position, so renaming it in Java does not make published outputs stale.
 */
public record StoredNames(Map<Class<?>, List<String>> byType) {
  public static final StoredNames NONE = new StoredNames(Map.of());

  /**
   * Adds a record type. {@code names} has a name for each of its components, in order and separated
   * by spaces.
   */
  public StoredNames with(Class<? extends Record> type, String names) {
    Map<Class<?>, List<String>> more = new HashMap<>(byType);
    more.put(type, List.of(names.split(" ", -1)));
    return new StoredNames(more);
  }

  public String fingerprint(Object... facts) {
    return Fingerprint.ofText(write(Arrays.asList(facts)));
  }

  /** Leaves out what is {@link NotFingerprinted}, and every field of the given types. */
  public String write(List<?> facts, Class<?>... leftOut) {
    return Json.builderWithout(leftOut).setFieldNamingStrategy(this::nameOf).create().toJson(facts);
  }

  private String nameOf(Field field) {
    Class<?> type = field.getDeclaringClass();
    return requireNonNull(byType.get(type), () -> type + " has no stored names")
        .get(
            Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getName)
                .toList()
                .indexOf(field.getName()));
  }
}
