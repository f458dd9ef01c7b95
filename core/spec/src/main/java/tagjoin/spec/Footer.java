package tagjoin.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A table's {@code footer}, such as {@code ["TRL;{rows};{sum amount}"]}.
 *
 * @param lines none for "footer: none"
 */
public record Footer(List<String> lines) {
  /**
   * Matches a placeholder for a control total that the file must agree with: its row count, or the
   * sum of a column.
   */
  public static final Pattern FIGURE =
      Pattern.compile("\\{(?:rows *(?<more>[+-] *\\d{1,9})?|sum +(?<column>[^{}]+))}");

  public Footer {
    lines = List.copyOf(lines);
  }

  /** The columns that a {@code {sum COLUMN}} names. */
  public List<String> summed() {
    List<String> columns = new ArrayList<>();
    for (String line : lines) {
      for (Matcher total = FIGURE.matcher(line); total.find(); ) {
        if (total.group("column") != null && !columns.contains(total.group("column"))) {
          columns.add(total.group("column"));
        }
      }
    }
    return columns;
  }
}
