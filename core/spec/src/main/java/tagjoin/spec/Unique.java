package tagjoin.spec;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;
import tagjoin.data.key.How;

/**
 * A table's {@code unique}.
 *
 * @param by none for "unique: rows"
 * @param latest a column or {@link #LAST_FILE}; null if rows with one key must be identical
 * @param nulls null if the job does not say, and then rows with one partly null key must be
 *     identical
 */
public record Unique(
    List<By> by, @Nullable String latest, @Nullable KeyNulls nulls, FileLine place) {
  public static final String LAST_FILE = "_file";

  /** A column, and how to compare it if the job says. */
  public record By(String name, @Nullable How how) {
    @Override
    public String toString() {
      return how == null ? name : name + ":" + how;
    }
  }

  public Unique {
    by = List.copyOf(by);
  }

  public boolean takesLastFile() {
    return LAST_FILE.equals(latest);
  }

  public List<String> columns() {
    return Stream.concat(
            by.stream().map(By::name), Stream.ofNullable(takesLastFile() ? null : latest))
        .toList();
  }
}
