package tagjoin.pipeline.trace;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IORunnable;
import tagjoin.data.column.ColumnBatch;
import tagjoin.data.row.Row;
import tagjoin.data.type.NameIndex;
import tagjoin.formats.part.RowSearch;
import tagjoin.runtime.task.Heartbeat;

/** Tests whether a row has every value that a trace asks for. */
final class RowMatcher implements RowSearch {
  /**
   * What may stand beside a value in a record: a separator, a quote or a bracket, whatever the
   * dialect.
   */
  private static final String MARK = "[^\\p{L}\\p{M}\\p{N} ._/@+-]";

  private final List<WantedValue> values = new ArrayList<>();
  private final List<Pattern> inText = new ArrayList<>();
  private final Heartbeat heartbeat;

  /**
   * A value whose column the header lacks is looked for among the fields of the row's last column.
   * That is for a rejected record, which has only its text.
   */
  RowMatcher(
      Map<String, String> wanted, Set<String> numbers, List<String> header, IORunnable heartbeat) {
    this.heartbeat = new Heartbeat(heartbeat);
    NameIndex names = new NameIndex(header);
    wanted.forEach(
        (column, value) -> {
          List<Integer> found = names.find(column);
          if (found.isEmpty()) {
            inText.add(
                Pattern.compile(
                    "(?:^|"
                        + MARK
                        + ") *+"
                        + Pattern.quote(value.strip())
                        + " *+(?:$|"
                        + MARK
                        + ")"));
          } else {
            values.add(
                new WantedValue(value, numbers.contains(column), found.get(0), header.size()));
          }
        });
  }

  @Override
  public List<Integer> columns() {
    return values.stream().map(WantedValue::column).toList();
  }

  @Override
  public boolean matches(Row row) throws IOException {
    heartbeat.step();
    for (WantedValue value : values) {
      if (!value.isIn(row)) {
        return false;
      }
    }
    return inText.isEmpty() || matchesText(row);
  }

  @Override
  public boolean mayMatch(ColumnBatch batch) {
    return values.stream().allMatch(value -> value.isInAnyRowOf(batch));
  }

  private boolean matchesText(Row row) {
    List<String> fields = row.values();
    return inText.stream()
        .allMatch(pattern -> pattern.matcher(fields.get(fields.size() - 1)).find());
  }
}
