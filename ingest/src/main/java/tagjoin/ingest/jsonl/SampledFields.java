package tagjoin.ingest.jsonl;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import tagjoin.data.type.ColumnType;
import tagjoin.formats.csv.CsvReader;

/** Infers a file's columns from the fields of its first lines. */
final class SampledFields {
  /** An object with more distinct names is a map, such as one from ids to counts, and no struct. */
  private static final int MOST_IN_A_STRUCT = 1000;

  /** What a field has held. The later of two outweighs the earlier. */
  private enum Found {
    NULLS,
    VALUES,
    NESTED
  }

  /**
   * For each field of the lines themselves, in order of appearance: that field, and those inside
   * it.
   */
  private final Map<String, Map<String, Found>> byTop = new LinkedHashMap<>();

  private final Set<String> maps = new HashSet<>();

  /** Adds the reader's line, and returns why it has no fields if it is broken. */
  @Nullable String add(CsvReader reader, int mostFields) throws IOException {
    JsonLine line = JsonLine.parse(reader, mostFields, struct -> false);
    for (JsonLine.Field top : line.fields()) {
      Map<String, Found> found = byTop.computeIfAbsent(top.name(), unseen -> new LinkedHashMap<>());
      found.putIfAbsent(top.name(), Found.NULLS);
      for (JsonLine.Field field :
          maps.contains(top.name()) ? List.of(top) : top.leaves(MOST_IN_A_STRUCT)) {
        found.merge(
            field.name(),
            field.kind() == JsonLine.Kind.NESTED
                ? Found.NESTED
                : field.text() == null ? Found.NULLS : Found.VALUES,
            BinaryOperator.maxBy(Comparator.naturalOrder()));
      }
      if (found.size() > MOST_IN_A_STRUCT) {
        maps.add(top.name());
        found.clear();
        found.put(top.name(), Found.NESTED);
      }
    }
    return line.fault();
  }

  /** How many fields the lines themselves have. */
  int size() {
    return byTop.size();
  }

  boolean hasStructs() {
    return byTop.values().stream().anyMatch(found -> found.size() > 1);
  }

  /** The type of each column, in order. A struct that is null in some lines is no column itself. */
  Map<String, ColumnType> columns() {
    Map<String, ColumnType> columns = new LinkedHashMap<>();
    for (Map<String, Found> fields : byTop.values()) {
      Structs structs = new Structs(fields.keySet());
      fields.forEach(
          (name, found) -> {
            if (found != Found.NULLS || !structs.has(name)) {
              columns.put(
                  name,
                  found == Found.NESTED
                      ? ColumnType.of(ColumnType.Kind.NESTED)
                      : ColumnType.STRING);
            }
          });
    }
    return columns;
  }
}
