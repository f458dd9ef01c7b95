package tagjoin.storage;

import java.util.Optional;
import org.apache.hadoop.fs.Path;
import tagjoin.common.json.Json;
import tagjoin.common.message.TagjoinException;

/**
 * The version of what tagjoin stores: reports, manifests and the files that they list. Formats 1
 * and 2 differ only in their receipts. Format 3 adds open rows, filtered rows among the dropped,
 * and outputs in Iceberg tables.
 */
public final class FormatVersion {
  public static final int CURRENT = 3;

  /** An output that needs nothing newer has this format, so that older releases still read it. */
  public static final int BASIC = 2;

  private record Versioned(int format) {}

  private FormatVersion() {}

  /**
   * Reads JSON that has a {@code format}. Returns empty if it is damaged or not ours, and throws if
   * a newer tagjoin wrote it.
   */
  public static <T> Optional<T> read(Path file, String json, Class<T> type) {
    int format = Json.tryRead(json, Versioned.class).map(Versioned::format).orElse(0);
    if (format > CURRENT) {
      throw TagjoinException.wrongJob(
          "%s has format %d, and this tagjoin reads up to format %d. It was left as it is. Use a"
              + " newer tagjoin.",
          Storage.show(file), format, CURRENT);
    }
    return format >= 1 ? Json.tryRead(json, type) : Optional.empty();
  }
}
