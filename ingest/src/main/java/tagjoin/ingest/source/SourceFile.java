package tagjoin.ingest.source;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;
import tagjoin.ingest.listing.InputFile;

/**
 * What a format reads: a file, or an entry of a zip archive.
 *
 * @param entry its position in the archive, or null
 * @param name as in "drop.zip!a.csv"
 * @param partitions the values of the folders called NAME=VALUE that it lies in
 */
public record SourceFile(
    InputFile input,
    @Nullable Integer entry,
    String name,
    long bytes,
    Map<String, String> partitions) {
  public static SourceFile of(InputFile file) {
    Map<String, String> partitions = Objects.requireNonNullElse(file.partitions(), Map.of());
    return new SourceFile(file, null, file.name(), file.bytes(), partitions);
  }

  public FileLine line(long line) {
    return new FileLine(name, line);
  }

  /** Whether its name ends in one of these, in any case, or in that and a compression's. */
  public boolean hasExtension(String... extensions) {
    return name.matches("(?is).*\\.(" + String.join("|", extensions) + ")(\\.(gz|bz2|zst))?");
  }
}
