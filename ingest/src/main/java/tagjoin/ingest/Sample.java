package tagjoin.ingest;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowWriter;
import tagjoin.ingest.scan.FileScan;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.RecordRouter;
import tagjoin.ingest.scan.TableWriter;
import tagjoin.ingest.source.Opener;
import tagjoin.plan.result.FilteringWriter;
import tagjoin.plan.where.Filter;
import tagjoin.runtime.Engine;

/** A table's first rows, read in this process without a job. No proof covers them. */
public final class Sample {
  private static final int MOST_ROWS = 50_000;
  private static final int MOST_BYTES = 8 << 20;
  private static final int MOST_FILES = 100;

  private final List<Row> rows = new ArrayList<>();
  private long bytes;
  private boolean full;

  private Sample() {}

  public static Sample of(SniffedTable table, Engine engine) throws IOException {
    Sample sample = new Sample();
    String folderOfRows = FilteringWriter.rowsIn(TableWriter.folder(0));
    TableWriter out =
        new TableWriter(
            0,
            Filter.NONE,
            folder -> RowWriter.of(folder.equals(folderOfRows) ? sample::add : row -> {}));
    try (Opener opener = new Opener(engine.conf(), engine.scratch())) {
      for (FileScan file : table.files().subList(0, Math.min(MOST_FILES, table.files().size()))) {
        FileSplit whole =
            new FileSplit(0, 0, file, file.range().start(), Long.MAX_VALUE, file.file().bytes());
        RecordRouter router = new RecordRouter(table.scan(), whole, out, engine::checkNotCancelled);
        TableFormats.of(router.shape().format()).read(whole, router, opener);
      }
    } catch (IOException | RuntimeException stopped) {
      if (!sample.full) {
        throw TagjoinException.from(stopped).about(table.spec().name());
      }
    }
    sample.full |= table.files().size() > MOST_FILES;
    return sample;
  }

  /**
   * Keeps a row. Once the sample is full it throws, which is the only way to stop a format's
   * reader.
   */
  private void add(Row row) {
    full = rows.size() == MOST_ROWS || bytes > MOST_BYTES;
    if (full) {
      throw new CancellationException();
    }
    rows.add(new Row().copy(row, new Bytes(row.length())));
    bytes += row.length();
  }

  public List<Row> rows() {
    return rows;
  }

  /** Whether the table has no other rows. */
  public boolean isWhole() {
    return !full;
  }
}
