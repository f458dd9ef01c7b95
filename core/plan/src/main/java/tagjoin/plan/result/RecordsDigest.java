package tagjoin.plan.result;

import java.util.Map;

/**
 * Digests that identify a file's records, whatever their order and the file's format.
 *
 * @param used a digest of their values in the columns that the job uses
 * @param unused digests that cover the other columns, each under the name of its method. Text gives
 *     one of all its values. Parquet, whose other columns are not read, gives some of its footer
 */
public record RecordsDigest(String used, Map<String, String> unused) {
  /**
   * Whether the used columns are the same, and no method that both files have tells the others
   * apart. So a CSV file and a Parquet file are compared in the used columns alone.
   */
  public boolean matches(RecordsDigest other) {
    return used.equals(other.used)
        && unused.entrySet().stream()
            .allMatch(
                own ->
                    own.getValue().equals(other.unused.getOrDefault(own.getKey(), own.getValue())));
  }
}
