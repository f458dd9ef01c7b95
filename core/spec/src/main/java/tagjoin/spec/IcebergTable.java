package tagjoin.spec;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/**
 * A table in the job's {@link CatalogSpec}, as {@code iceberg} and {@code partition} name it.
 *
 * @param name with its namespace, as in "sales.orders"
 * @param partition the value of each partition column, in the order of their names; none for the
 *     whole table
 */
public record IcebergTable(String name, Map<String, String> partition) {
  public IcebergTable {
    partition = Collections.unmodifiableMap(new TreeMap<>(partition));
  }

  /** The inverse of {@link #partitionPath}. */
  public static IcebergTable at(String name, String partitionPath) {
    Map<String, String> partition = new TreeMap<>();
    for (String folder : StringUtils.split(partitionPath, '/')) {
      partition.put(
          StringUtils.substringBefore(folder, "="), StringUtils.substringAfter(folder, "="));
    }
    return new IcebergTable(name, partition);
  }

  /** The partition as folders, such as "day=2026-01-31/region=eu". Empty for the whole table. */
  public String partitionPath() {
    return partition.entrySet().stream()
        .map(column -> column.getKey() + "=" + column.getValue())
        .collect(joining("/"));
  }

  /** Whether a row could lie in both. */
  public boolean overlaps(IcebergTable other) {
    return name.equals(other.name)
        && partition.entrySet().stream()
            .allMatch(
                own ->
                    own.getValue()
                        .equals(other.partition.getOrDefault(own.getKey(), own.getValue())));
  }

  /** What messages call it, as in "sales.orders/day=2026-01-31". */
  @Override
  public String toString() {
    return partition.isEmpty() ? name : name + "/" + partitionPath();
  }
}
