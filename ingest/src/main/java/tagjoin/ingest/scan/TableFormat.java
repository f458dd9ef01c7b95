package tagjoin.ingest.scan;

import java.io.IOException;
import tagjoin.common.message.FileLine;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;
import tagjoin.spec.TableSettings;

/** A format that tables come in. All else about ingest is the same for every format. */
public interface TableFormat {
  /**
   * What a format may use to sniff a table's files.
   *
   * @param place the table's line in the job file
   * @param memory the bytes of heap that the task which reads a file can count on
   */
  record Context(
      TableSettings settings, FileLine place, ExpectedNames expected, Opener opener, long memory) {}

  /**
   * Whether a file is in this format, if its table does not say. First bytes outrank the extension,
   * since many exports named .xlsx are CSV.
   */
  default boolean recognizes(SourceFile file, TableSettings table, Opener opener)
      throws IOException {
    return false;
  }

  /**
   * Infers a file's columns and layout from its first records or its metadata, before any job
   * starts.
   */
  FileSchema sniff(SourceFile file, Context context) throws IOException;

  /**
   * Hands each record that starts in a split to {@code router}, with the fields of {@link
   * RecordRouter#shape}. The format keeps its own count of the records, which {@link Coverage}
   * compares with the router's.
   */
  RangeRead read(FileSplit split, RecordRouter router, Opener opener) throws IOException;
}
