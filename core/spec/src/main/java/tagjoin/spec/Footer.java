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
  /** What stands in a line for a figure that the file must agree with. */
  public static final Pattern FIGURE =
      Pattern.compile("\\{(?:rows *(?<more>[+-] *\\d{1,9})?|sum +(?<column>[^{}]+))}");

  public Footer {
    lines = List.copyOf(lines);
  }

  /** The columns whose sums it has. */
  public List<String> summed() {
    List<String> columns = new ArrayList<>();
    for (String line : lines) {
      for (Matcher figure = FIGURE.matcher(line); figure.find(); ) {
        if (figure.group("column") != null && !columns.contains(figure.group("column"))) {
          columns.add(figure.group("column"));
        }
      }
    }
    return columns;
  }
}
