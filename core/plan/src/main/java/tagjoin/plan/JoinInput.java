package tagjoin.plan;

import java.util.List;
import tagjoin.data.key.KeyPart;
import tagjoin.data.key.KeyReader;
import tagjoin.data.type.Column;

/**
 * The rows on one side of a join.
 *
 * @param source the name of the table or {@link Step} that gives them
 * @param tables one table, or all those in the result so far
 * @param shown how many of the columns are visible; the rest are reached only by qualified names
 * @param keepsFiltered whether they are a table with {@code keep_filtered}
 * @param labels how many of the last columns are {@code MatchLabels}, which the stored rows lack
 */
public record JoinInput(
    String source,
    List<String> tables,
    List<Column> columns,
    int shown,
    List<KeyPart> key,
    boolean keepsFiltered,
    int labels) {
  public JoinInput {
    tables = List.copyOf(tables);
    columns = List.copyOf(columns);
    key = List.copyOf(key);
  }

  public String name() {
    return String.join("+", tables);
  }

  public int width() {
    return columns.size();
  }

  /** The columns of the rows as their source gives them. */
  public List<Column> stored() {
    return columns.subList(0, width() - labels);
  }

  public KeyReader keyReader() {
    return new KeyReader(key, width());
  }
}
