package tagjoin.ingest.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.ingest.listing.InputFile;
import tagjoin.ingest.listing.Inputs;
import tagjoin.ingest.source.Opener;
import tagjoin.spec.Figure;
import tagjoin.spec.TableSpec;

/** The lines of a table's control file, which the driver reads before any job starts. */
public record ControlFile(String name, List<String> lines) {
  private static final int MOST_BYTES = 1 << 20;

  /** Returns null for a table without {@code control}. */
  public static @Nullable ControlFile of(TableSpec table, Inputs inputs, Opener opener)
      throws IOException {
    InputFile file = inputs.controls().get(table.name());
    if (file == null) {
      return null;
    }
    int files = inputs.of(table).files().size();
    if (files > 1
        && Figure.allIn(table.settings().controlLines()).stream().anyMatch(Figure::isOfBytes)) {
      throw TagjoinException.wrongJob(
          "%s: {bytes}, {sha256} and {md5} describe one file, and table '%s' has %,d. Narrow its"
              + " path, or remove those lines from 'control'.",
          table.place(), table.name(), files);
    }
    if (file.bytes() > MOST_BYTES) {
      throw TagjoinException.unfitData(
          "%s has %s, and a control file may have %s. Check the path under 'control'.",
          file.name(), Phrases.size(file.bytes()), Phrases.size(MOST_BYTES));
    }
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(opener.open(file.content()))
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      String encoding = Objects.requireNonNullElse(in.getBOMCharsetName(), UTF_8.name());
      return new ControlFile(file.name(), new String(in.readAllBytes(), encoding).lines().toList());
    }
  }
}
