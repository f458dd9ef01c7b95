package tagjoin.spec;

import java.util.List;
import tagjoin.common.json.NotFingerprinted;

/**
 * A table's {@code control}: a file beside its data, with figures that the whole table must agree
 * with.
 *
 * @param template the path before its parameters were filled in
 * @param lines those that the file must have, such as "count={rows}"
 */
public record Control(@NotFingerprinted Location path, String template, List<String> lines) {
  public Control {
    lines = List.copyOf(lines);
  }
}
