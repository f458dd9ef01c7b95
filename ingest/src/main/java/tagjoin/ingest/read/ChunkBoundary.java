package tagjoin.ingest.read;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import tagjoin.core.csv.CsvFault;
import tagjoin.core.csv.CsvReader;
import tagjoin.core.csv.LineEnds;
import tagjoin.core.storage.SteadyInput;
import tagjoin.ingest.form.CsvLayout;

/** Finds the first record that starts in a chunk, without reading the file from its start. */
final class ChunkBoundary {
  private static final long NONE = Long.MAX_VALUE;

  private ChunkBoundary() {}

  /**
   * The record's offset in the text, which is at or past the chunk's end if no record starts in it.
   */
  static long firstRecord(FileSystem fs, Chunk chunk, CsvLayout layout, int maxRecordBytes)
      throws IOException {
    if (chunk.start() == chunk.dataOffset()) {
      return chunk.start();
    }
    int mark = layout.packaging().markBytes();
    try (FSDataInputStream file = SteadyInput.open(fs, chunk.file())) {
      file.seek(mark + chunk.start() - 1);
      long lineEnd = nextLineEnd(new BufferedInputStream(file), chunk.start() - 1, chunk.end());
      if (lineEnd == NONE) {
        return NONE;
      }
      QuoteLookBack.Text text =
          (position, into, length) -> file.readFully(mark + position, into, 0, length);
      boolean inside =
          new QuoteLookBack(text, layout.dialect(), chunk.dataOffset(), maxRecordBytes)
              .isInsideQuotes(lineEnd);
      file.seek(mark + lineEnd);
      CsvReader reader = new CsvReader(file, layout.dialect(), maxRecordBytes);
      reader.skipRestOfRecord(inside);
      return lineEnd + reader.nextOffset();
    } catch (CsvFault fault) {
      // The record is an earlier chunk's, whose task reports it with the right line.
      return NONE;
    }
  }

  private static long nextLineEnd(InputStream in, long from, long end) throws IOException {
    for (long at = from; at < end; at++) {
      int b = in.read();
      if (b < 0) {
        break;
      }
      if (LineEnds.isLineEnd((byte) b)) {
        return at;
      }
    }
    return NONE;
  }
}
