package tagjoin.validate.job;

import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.core.csv.CsvParts;
import tagjoin.core.format.PartFormat;
import tagjoin.core.job.PartSettings;
import tagjoin.core.job.Side;
import tagjoin.core.plan.JoinInput;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.row.Block;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Fields;
import tagjoin.core.row.Origins;
import tagjoin.core.row.Row;
import tagjoin.core.row.RowWriter;
import tagjoin.core.storage.FileMaker;
import tagjoin.core.type.Column;

/**
 * One part of {@code _unmatched} or {@code _rejected}: each row after its file, line and reason.
 */
public final class ExplainedRows implements Closeable {
  public static final String UNMATCHED = "_unmatched";
  public static final String REJECTED = "_rejected";

  private final String folder;
  private final List<String> columns;
  private final Origins origins;
  private final FileMaker files;
  private final int part;
  private final Map<Integer, Row> fileNames = new HashMap<>();
  private final FormulaGuard guard = new FormulaGuard();
  private final Bytes fields = new Bytes();
  private final Row view = new Row();
  private @Nullable RowWriter writer;

  private ExplainedRows(
      String folder, List<String> columns, Origins origins, FileMaker files, int part) {
    this.folder = folder;
    this.columns = columns;
    this.origins = origins;
    this.files = files;
    this.part = part;
  }

  public static ExplainedRows unmatched(
      JoinStep step, Side side, Origins origins, FileMaker files, int part) {
    JoinInput input = step.input(side);
    List<String> columns = Column.names(input.columns().subList(0, input.shown()));
    return new ExplainedRows(
        UNMATCHED + "/" + step.right().name() + "/" + side, columns, origins, files, part);
  }

  public static ExplainedRows rejected(String table, Origins origins, FileMaker files, int part) {
    return new ExplainedRows(REJECTED + "/" + table, List.of("_text"), origins, files, part);
  }

  public String folder() {
    return folder;
  }

  /** Adds a row whose first field is its reason. */
  void add(Row row) throws IOException {
    fields.clear();
    fileNames
        .computeIfAbsent(
            origins.fileOf(row.origin()), file -> Row.of(List.of(origins.files().get(file))))
        .copyTo(fields);
    Fields.add(fields, Long.toString(origins.lineOf(row.origin())));
    row.copyTo(fields);
    open().accept(guard.of(view.view(fields, 0)));
  }

  /** Starts the part, which otherwise waits for its first row. */
  public RowWriter open() throws IOException {
    if (writer == null) {
      Row header =
          Row.of(Stream.concat(Stream.of("_file", "_line", "_reason"), columns.stream()).toList());
      PartFormat csv = new CsvParts(PartSettings.PLAIN_CSV, new FormulaGuard().of(header).values());
      writer =
          csv.create(files.createPrivate(folder + "/" + csv.partName(part)), Block.TARGET_BYTES);
    }
    return writer;
  }

  @Override
  public void close() throws IOException {
    if (writer != null) {
      writer.close();
    }
  }
}
