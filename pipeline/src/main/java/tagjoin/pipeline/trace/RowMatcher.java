package tagjoin.pipeline.trace;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.How;
import tagjoin.data.key.KeyPart;
import tagjoin.data.key.KeyReader;
import tagjoin.data.row.Row;
import tagjoin.data.text.Notation;
import tagjoin.data.type.NameIndex;

/**
 * Tests whether a row has the values that a trace asks for. They are compared as a join compares
 * text, so padding does not count. An empty value finds null.
 */
final class RowMatcher {
  /**
   * What may stand beside a value in a record: a separator, a quote or a bracket, whatever the
   * dialect.
   */
  private static final String MARK = "[^\\p{L}\\p{M}\\p{N} ._/@+-]";

  private final List<KeyPart> parts = new ArrayList<>();
  private final KeyReader keys;
  private final Row key;
  private final List<Pattern> inText = new ArrayList<>();

  /**
   * A value whose column the header lacks is looked for among the fields of the row's last column.
   * That is for a rejected record, which has only its text.
   */
  RowMatcher(Map<String, String> wanted, List<String> header) {
    NameIndex names = new NameIndex(header);

    List<@Nullable String> values = new ArrayList<>(Collections.nCopies(header.size(), null));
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
            parts.add(
                KeyPart.ofText(found.get(0), How.TEXT, Notation.PLAIN)
                    .withNullsEqual(value.isBlank()));
            values.set(found.get(0), value.isBlank() ? null : value);
          }
        });
    this.keys = new KeyReader(parts, header.size());
    keys.read(Row.of(values));
    this.key = new Row().copy(keys.key(), new Bytes());
  }

  /** The positions of the columns that were found by name. */
  Set<Integer> columns() {
    return parts.stream().map(KeyPart::column).collect(Collectors.toSet());
  }

  boolean matches(Row row) {
    return keys.read(row) == KeyReader.Status.PRESENT
        && keys.key().hasTheBytesOf(key)
        && (inText.isEmpty() || matchesText(row));
  }

  private boolean matchesText(Row row) {
    List<String> values = row.values();
    return inText.stream()
        .allMatch(pattern -> pattern.matcher(values.get(values.size() - 1)).find());
  }
}
