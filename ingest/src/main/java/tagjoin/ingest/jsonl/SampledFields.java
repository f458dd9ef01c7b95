package tagjoin.ingest.jsonl;

import java.io.IOException;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tagjoin.data.type.ColumnType;
import tagjoin.formats.csv.CsvReader;
import tagjoin.ingest.scan.Structs;

/** Infers a file's columns from the fields of its first lines. */
final class SampledFields {
  /** An object with more distinct names is a map, such as one from ids to counts, and no struct. */
  private static final int MOST_IN_A_STRUCT = 1000;

  private static final ColumnType NESTED = ColumnType.of(ColumnType.Kind.NESTED);

  /** What a field has held. */
  private enum Found {
    VALUE,
    EMPTY_OBJECT,
    NESTED
  }

  /**
   * For each field of the lines themselves, in order of appearance: that field, and those inside
   * it.
   */
  private final Map<String, Map<String, Set<Found>>> byTop = new LinkedHashMap<>();

  private final Set<String> maps = new HashSet<>();

  /** Adds the reader's line, and returns why it has no fields if it is broken. */
  @Nullable String add(CsvReader reader, int mostFields) throws IOException {
    JsonLine line = JsonLine.parse(reader, mostFields, struct -> false);
    for (JsonLine.Field top : line.fields()) {
      Map<String, Set<Found>> found =
          byTop.computeIfAbsent(top.name(), unseen -> new LinkedHashMap<>());
      found.computeIfAbsent(top.name(), unseen -> EnumSet.noneOf(Found.class));
      for (JsonLine.Field field :
          maps.contains(top.name()) ? List.of(top) : top.leaves(MOST_IN_A_STRUCT)) {
        Set<Found> held =
            found.computeIfAbsent(field.name(), unseen -> EnumSet.noneOf(Found.class));
        if (field.kind() == JsonLine.Kind.NESTED) {
          held.add(field.text() == null ? Found.EMPTY_OBJECT : Found.NESTED);
        } else if (field.text() != null) {
          held.add(Found.VALUE);
        }
      }
      if (found.size() > MOST_IN_A_STRUCT) {
        maps.add(top.name());
        found.clear();
        found.put(top.name(), EnumSet.of(Found.NESTED));
      }
    }
    return line.fault();
  }

  /** How many fields the lines themselves have. */
  int size() {
    return byTop.size();
  }

  /** The fields that have held nothing but null or an empty object. */
  Set<String> valueless() {
    return byTop.values().stream()
        .flatMap(fields -> fields.entrySet().stream())
        .filter(field -> field.getValue().stream().allMatch(Found.EMPTY_OBJECT::equals))
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  boolean hasStructs() {
    return byTop.values().stream().anyMatch(found -> found.size() > 1);
  }

  /**
   * The type of each column, in order. A struct that is null or empty in some lines is no column
   * itself.
   */
  Map<String, ColumnType> columns() {
    Map<String, ColumnType> columns = new LinkedHashMap<>();
    byTop.forEach(
        (top, fields) -> {
          Structs structs = new Structs(fields.keySet());
          if (staysWhole(top, fields, structs)) {
            columns.put(top, NESTED);
            return;
          }
          fields.forEach(
              (name, held) -> {
                if (!structs.has(name)) {
                  columns.put(
                      name,
                      held.stream().allMatch(Found.VALUE::equals) ? ColumnType.STRING : NESTED);
                }
              });
        });
    return columns;
  }

  /**
   * Whether a field cannot be opened: it holds an object in one line where it holds a value in
   * another, or a field inside it would take another column's name.
   */
  private boolean staysWhole(String top, Map<String, Set<Found>> fields, Structs structs) {
    return fields.entrySet().stream()
        .anyMatch(
            field ->
                structs.has(field.getKey())
                    ? !field.getValue().stream().allMatch(Found.EMPTY_OBJECT::equals)
                    : !field.getKey().equals(top) && byTop.containsKey(field.getKey()));
  }
}
