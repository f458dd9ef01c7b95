package tagjoin.formats.part;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.data.row.ResultWriter;
import tagjoin.data.row.RowSink;

/** A format that results are published in. Validation reads back whatever a format writes. */
public sealed interface PartFormat permits TextFormat, ColumnarFormat {

  /**
   * A part's name in the work folder, which no engine's glob takes for data. Task {@code number}
   * writes this part after {@code earlier} full ones.
   */
  static String heldName(int number, int earlier) {
    return String.format(Locale.ROOT, "held-%05d%s", number, earlier == 0 ? "" : "-" + earlier);
  }

  /** What publishing renames a part to: held-00007 becomes part-00007.csv. */
  default String publishedName(String heldName) {
    return heldName.replace("held-", "part-") + extension();
  }

  /**
   * After how many bytes of rows a part is full, if writing or reading more would outgrow {@code
   * memory}.
   */
  default long mostBytes(long memory) {
    return Long.MAX_VALUE;
  }

  String extension();

  /**
   * Starts a part, whose writer buffers about {@code memory} bytes at most. Closing the writer
   * closes the file.
   */
  ResultWriter create(OutputStream file, long memory) throws IOException;

  /** Hands over a part's rows, or throws if it is not a part with these column names. */
  void read(FileSystem fs, Path part, RowSink rows) throws IOException;

  /** Hands over those of a part's rows that match. */
  default void search(FileSystem fs, Path part, RowSearch search, RowSink rows) throws IOException {
    read(fs, part, search.matchesTo(rows));
  }

  /** Writes the rows of some parts as one file, without decoding them, and closes it. */
  void concatenate(FileSystem fs, List<Path> parts, OutputStream file) throws IOException;

  HiveStorage inHive();
}
