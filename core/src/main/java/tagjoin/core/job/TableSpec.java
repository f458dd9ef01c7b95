package tagjoin.core.job;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tagjoin.core.type.ColumnType;

/**
 * An entry of {@code tables}.
 *
 * @param template the path before its parameters were filled in
 * @param format null if each file's extension tells
 * @param columns the names for files without a header; empty if they have one
 * @param nulls values that are null besides the empty field and {@code \N}
 */
public record TableSpec(
    String name,
    Location path,
    String template,
    @Nullable FileFormat format,
    List<String> columns,
    List<String> nulls,
    Map<String, ColumnType> types,
    CsvSettings csv,
    TableChecks checks,
    Place place) {
  public TableSpec {
    columns = List.copyOf(columns);
    nulls = List.copyOf(nulls);
    types = Collections.unmodifiableMap(new TreeMap<>(types));
  }
}
