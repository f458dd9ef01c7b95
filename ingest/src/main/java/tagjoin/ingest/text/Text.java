package tagjoin.ingest.text;

import java.io.IOException;
import java.io.InputStream;

/** A file's content as lines of UTF-8, which CSV, JSON Lines and a workbook's sheet all become. */
@FunctionalInterface
public interface Text {
  /** Bytes that were UTF-8 already are not checked. */
  InputStream open(long offset) throws IOException;
}
