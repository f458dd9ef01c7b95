package tagjoin.spec;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;
import tagjoin.data.key.How;
import tagjoin.data.text.Notation;

/**
 * An entry of {@code on} or {@code compare}: one column of each side, and how to compare them.
 *
 * @param how null if the job does not say
 * @param nulls null if the job does not say. A null key matches nothing unless this is {@code
 *     EQUAL}
 */
public record KeySpec(
    KeyColumn left, KeyColumn right, @Nullable How how, @Nullable KeyNulls nulls, FileLine place) {
  /**
   * One side's column, with the notation of its dates or numbers and a prefix that its values may
   * have.
   */
  public record KeyColumn(String name, Notation notation, @Nullable String prefix) {}

  public static KeySpec of(String left, String right, FileLine place) {
    return new KeySpec(
        new KeyColumn(left, Notation.PLAIN, null),
        new KeyColumn(right, Notation.PLAIN, null),
        null,
        null,
        place);
  }

  public KeySpec with(Side side, Notation notation) {
    KeyColumn changed =
        new KeyColumn(side.pick(left, right).name, notation, side.pick(left, right).prefix);
    return new KeySpec(side.pick(changed, left), side.pick(right, changed), how, nulls, place);
  }

  KeySpec withNulls(KeyNulls other) {
    return new KeySpec(left, right, how, other, place);
  }

  public KeySpec withPrefix(Side side, String prefix) {
    KeyColumn own = side.pick(left, right);
    KeyColumn changed = new KeyColumn(own.name, own.notation, prefix);
    return new KeySpec(side.pick(changed, left), side.pick(right, changed), how, nulls, place);
  }

  /**
   * The entry as a job file writes it in a list in brackets, with {@code how} in place of the
   * declared one.
   */
  public String asYaml(@Nullable How how) {
    String names = left.name.equals(right.name) ? left.name : left.name + "=" + right.name;
    boolean plain =
        Stream.of(left, right)
            .allMatch(column -> column.notation.equals(Notation.PLAIN) && column.prefix == null);
    if (plain && nulls == null && (left.name + right.name).matches("[^=:]*")) {
      return Yaml.scalar(how == null ? names : names + ":" + how);
    }
    return asLongForm(how, Map.of());
  }

  String asLongForm(@Nullable How how, Map<String, Object> more) {
    Map<String, @Nullable Object> settings = new LinkedHashMap<>();
    settings.put("left", left.name);
    settings.put("right", right.name);
    settings.put("how", how);
    settings.put("nulls", nulls);
    for (Side side : Side.BOTH) {
      Notation notation = side.pick(left, right).notation;
      settings.put(side + "_prefix", side.pick(left, right).prefix);
      settings.put(side + "_pattern", notation.pattern());
      if (notation.firstYear() != null) {
        settings.put("first_year", notation.firstYear());
      }
      settings.put(side + "_decimal", notation.decimal() == '.' ? null : notation.decimal());
      settings.put(side + "_thousands", notation.thousands());
    }
    settings.putAll(more);
    return Yaml.mapping(settings);
  }
}
