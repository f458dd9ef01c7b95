package tagjoin.validate.diagnose;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A key of the other side that an unmatched key nearly equals.
 *
 * @param differences by the position in {@code on} of each column that differs
 */
public record NearMiss(
    List<String> key, List<String> partner, Map<Integer, Difference> differences) {
  /** Null unless each column is equal or nearly so. */
  static @Nullable NearMiss of(List<Spellings> key, List<Spellings> partner) {
    Map<Integer, Difference> differences = new TreeMap<>();
    for (int column = 0; column < key.size(); column++) {
      if (key.get(column).isNull != partner.get(column).isNull) {
        return null;
      }
      if (!key.get(column).written.equals(partner.get(column).written)) {
        Difference difference = Difference.between(key.get(column), partner.get(column));
        if (difference == null) {
          return null;
        }
        differences.put(column, difference);
      }
    }
    return new NearMiss(written(key), written(partner), differences);
  }

  private static List<String> written(List<Spellings> key) {
    List<String> values = new ArrayList<>(key.size());
    key.forEach(value -> values.add(value.written));
    return values;
  }

  boolean isNearerThan(NearMiss other) {
    int order = reason().compareTo(other.reason());
    return order != 0 ? order < 0 : differences.size() < other.differences.size();
  }

  /** With several columns that differ, the widest difference counts. */
  public Reason reason() {
    Reason widest = Reason.LETTER_CASE;
    for (Difference difference : differences.values()) {
      widest = difference.reason().compareTo(widest) > 0 ? difference.reason() : widest;
    }
    return widest;
  }

  /** Returns a text that is equal for all misses that one change would fix. */
  public String kind() {
    StringBuilder kind = new StringBuilder();
    for (int column = 0; column < key.size(); column++) {
      Difference difference = differences.get(column);
      kind.append(
              difference == null
                  ? ""
                  : difference.reason().name() + ":" + difference.fix() + ":" + difference.chain())
          .append(',');
    }
    return kind.toString();
  }
}
