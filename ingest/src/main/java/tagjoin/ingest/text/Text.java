package tagjoin.ingest.text;

import java.io.IOException;
import java.io.InputStream;

/** A file's content as lines of UTF-8, which CSV, JSON Lines and a workbook's sheet all become. */
@FunctionalInterface
public interface Text {
  /** Opens the text at a byte offset. A file that is already UTF-8 is not validated here. */
  InputStream open(long offset) throws IOException;
}
