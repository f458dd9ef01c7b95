package tagjoin.ingest.form;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileSystem;
import tagjoin.core.job.TableSpec;
import tagjoin.core.message.Causes;
import tagjoin.core.message.Message;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.parquet.ParquetReader;
import tagjoin.core.type.Column;
import tagjoin.ingest.listing.InputFile;

/** Settles the form of a Parquet file from its footer. */
public final class ParquetForms {
  private ParquetForms() {}

  public static FileForm settle(FileSystem fs, InputFile file, TableSpec table) throws IOException {
    if (!table.columns().isEmpty() || !table.types().isEmpty()) {
      throw TagjoinException.wrongJob(
          "%s: %s is Parquet, which has its own names and types. Remove 'columns' and 'types'.",
          table.place(), file.name());
    }
    if (file.bytes() == 0) {
      throw TagjoinException.unfitData("%s is empty. Fetch it again, or remove it.", file.name());
    }
    try (ParquetReader footer = new ParquetReader(fs, file.path(), 0, 0)) {
      List<String> names = HeaderNames.of(file.line(0), Column.names(footer.columns()));
      List<Column> columns =
          IntStream.range(0, names.size())
              .mapToObj(i -> new Column(names.get(i), footer.columns().get(i).type()))
              .toList();
      return new FileForm(file, null, columns, 0, 0, 1, "Parquet", List.of());
    } catch (RuntimeException | IOException e) {
      throw unreadable(file, e);
    }
  }

  /**
   * parquet-java throws all kinds at a damaged file, so only what the file system throws is told
   * apart.
   */
  public static TagjoinException unreadable(InputFile file, Exception e) {
    boolean notTheData =
        e instanceof TagjoinException
            || e instanceof FileNotFoundException
            || e instanceof InterruptedIOException
            || e instanceof java.net.SocketException
            || e instanceof org.apache.hadoop.security.AccessControlException;
    return notTheData
        ? TagjoinException.from(e)
        : TagjoinException.unfitData(
                "%s is cut short, damaged or not Parquet (%s). Fetch it again.",
                file.name(), Message.value(Causes.describe(e)))
            .because(e);
  }
}
