package tagjoin.ingest.published;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.storage.StoredFile;

/** What ingest needs of an output's {@code _report.json}. */
public record OutputReport(@Nullable Parts output, List<StoredFile> files) {
  /** How the parts were written. */
  public record Parts(
      List<String> columns, String format, char delimiter, boolean header, String nullText) {}

  public OutputReport {
    files = List.copyOf(files);
  }
}
