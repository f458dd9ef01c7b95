package tagjoin.ingest.scan;

import java.io.IOException;
import tagjoin.common.message.FileLine;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;
import tagjoin.spec.TableSettings;

/** A format that tables come in. All else about ingest is the same for every format. */
public interface TableFormat {
  /**
   * What a format may use to survey a table's files.
   *
   * @param place the table's line in the job file
   * @param memory the bytes of heap that the task which reads a file can count on
   */
  record Context(
      TableSettings settings, FileLine place, ExpectedNames expected, Opener opener, long memory) {}

  /**
   * Settles from a file's head or footer what it holds and how to read it, before any job starts.
   */
  FileSchema sniff(SourceFile file, Context context) throws IOException;

  /**
   * Hands each record that starts in a chunk to {@code intake}, with the fields of {@link
   * RecordRouter#shape}, and counts the records by itself.
   */
  RangeRead read(FileSplit split, RecordRouter router, Opener opener) throws IOException;
}
