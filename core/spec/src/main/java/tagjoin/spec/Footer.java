package tagjoin.spec;

import java.util.List;

/**
 * A table's {@code footer}, such as {@code ["TRL;{rows};{sum amount}"]}.
 *
 * @param lines none for "footer: none"
 */
public record Footer(List<String> lines) {
  public Footer {
    lines = List.copyOf(lines);
  }
}
