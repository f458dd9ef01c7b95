package tagjoin.ingest.text;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import tagjoin.formats.csv.CsvFault;
import tagjoin.formats.csv.CsvReader;
import tagjoin.formats.csv.Dialect;
import tagjoin.formats.csv.LineEnds;
import tagjoin.ingest.scan.FileSplit;

/** Finds the first record that starts in a split, without reading the file from its start. */
final class SplitBoundary {
  static final int LOOK_BACK_BYTES = 64 << 10;
  private static final long NONE = Long.MAX_VALUE;

  private SplitBoundary() {}

  /**
   * The record's offset in the text, which is at or past the split's end if no record starts in it.
   */
  static long firstRecord(Text text, FileSplit split, Dialect dialect, int maxRecordBytes)
      throws IOException {
    if (split.isFirst()) {
      return split.start();
    }
    long lineEnd = nextLineEnd(text, split.start() - 1, split.end());
    if (lineEnd == NONE) {
      return NONE;
    }
    long from = Math.max(split.fileScan().range().start(), lineEnd - LOOK_BACK_BYTES);
    try (InputStream in = text.open(from)) {
      boolean inside = QuoteLookBack.isInsideQuotes(in.readNBytes((int) (lineEnd - from)), dialect);
      CsvReader reader = new CsvReader(in, dialect, maxRecordBytes);
      reader.skipRestOfRecord(inside);
      return lineEnd + reader.nextOffset();
    } catch (CsvFault fault) {
      // Either the record belongs to an earlier split, whose task reports the fault, or the guess
      // about quotes was wrong.
      return NONE;
    }
  }

  private static long nextLineEnd(Text text, long from, long end) throws IOException {
    try (InputStream in = new BufferedInputStream(text.open(from))) {
      for (long at = from, b = in.read(); at < end && b >= 0; at++, b = in.read()) {
        if (LineEnds.isLineEnd((byte) b)) {
          return at;
        }
      }
    }
    return NONE;
  }
}
