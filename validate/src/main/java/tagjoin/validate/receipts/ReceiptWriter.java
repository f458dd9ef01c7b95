package tagjoin.validate.receipts;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Digits;
import tagjoin.data.row.Block;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowTraits;
import tagjoin.data.row.RowWriter;
import tagjoin.data.type.Column;
import tagjoin.formats.csv.CsvParts;
import tagjoin.formats.receipt.Receipts;
import tagjoin.plan.JoinInput;
import tagjoin.plan.JoinStep;
import tagjoin.plan.Step;
import tagjoin.plan.carry.CarryPlan;
import tagjoin.plan.carry.OpenIndex;
import tagjoin.spec.PartSettings;
import tagjoin.spec.Side;
import tagjoin.storage.ChecksummedFiles;
import tagjoin.validate.checksum.Checksum;
import tagjoin.validate.checksum.RowSum;

/**
 * Writes one CSV part of a receipt folder, such as {@code _unmatched}, and reads it back to verify
 * it.
 */
public final class ReceiptWriter implements Closeable {

  /** Another job numbers the parts of dropped rows from 0. */
  private static final int FIRST_FILTERED_PART = 1_000_000;

  private final String folder;
  private final CsvParts csv;
  private final Origins origins;
  private final ChecksummedFiles files;
  private final String name;
  private final Map<Integer, Row> fileNames = new HashMap<>();

  private final Map<String, Row> reasons = new HashMap<>();
  private final Bytes fields = new Bytes();
  private final Row view = new Row();
  private final RowSum added = new RowSum();
  private final UnaryOperator<Row> asReadBack;
  private @Nullable RowWriter writer;

  private ReceiptWriter(
      String folder, List<String> header, Origins origins, ChecksummedFiles files, int part) {
    this.folder = folder;
    this.csv = new CsvParts(PartSettings.PLAIN_CSV, header);
    this.asReadBack = csv.asReadBack(RowTraits.ANY);
    this.origins = origins;
    this.files = files;
    this.name = folder + "/" + Receipts.partName(part);
  }

  public static ReceiptWriter unmatched(
      JoinStep step, Side side, Origins origins, ChecksummedFiles files, int part) {
    JoinInput input = step.input(side);
    List<String> columns = Column.names(input.columns().subList(0, input.shown()));
    return new ReceiptWriter(
        Receipts.unmatched(step.right().name(), side),
        step.spec().match() == null
            ? afterLeading(columns)
            : afterLeading(Receipts.CANDIDATES, columns),
        origins,
        files,
        part);
  }

  public static ReceiptWriter rejected(
      String table, Origins origins, ChecksummedFiles files, int part) {
    return new ReceiptWriter(
        Receipts.rejected(table), afterLeading(List.of("_text")), origins, files, part);
  }

  public static ReceiptWriter dropped(
      String table, List<Column> columns, Origins origins, ChecksummedFiles files, int part) {
    return new ReceiptWriter(
        Receipts.dropped(table),
        afterLeading(Receipts.KEPT_AT, Column.names(columns)),
        origins,
        files,
        part);
  }

  /** Writes a table's filtered rows, in the folder of those that its {@code unique} dropped. */
  public static ReceiptWriter filtered(
      JoinInput table, Origins origins, ChecksummedFiles files, int part) {
    return dropped(table.name(), table.stored(), origins, files, FIRST_FILTERED_PART + part);
  }

  public static ReceiptWriter open(
      JoinStep step, CarryPlan carry, Origins origins, ChecksummedFiles files, int part) {
    List<String> columns =
        Stream.concat(
                step.spec().match() == null ? Stream.of() : Stream.of(Receipts.CANDIDATES),
                carry.columns().stream().map(OpenIndex.OpenColumn::name))
            .toList();
    return new ReceiptWriter(
        Receipts.open(carry.side()), afterLeading(Receipts.SINCE, columns), origins, files, part);
  }

  public static ReceiptWriter different(
      JoinStep step, Origins origins, ChecksummedFiles files, int part) {
    List<String> header =
        Stream.concat(step.keyNames().stream(), Receipts.CELL_COLUMNS.stream()).toList();
    return new ReceiptWriter(Receipts.different(step.right().name()), header, origins, files, part);
  }

  /** Returns a writer for the first part of each folder of receipts that a step has. */
  public static List<ReceiptWriter> allOf(Step step, Origins origins, ChecksummedFiles files)
      throws IOException {
    return step.match(
        unique -> List.of(dropped(unique.table(), unique.columns(), origins, files, 0)),
        join -> {
          List<ReceiptWriter> parts = new ArrayList<>();
          Side.BOTH.forEach(side -> parts.add(unmatched(join, side, origins, files, 0)));
          if (join.compare() != null) {
            parts.add(different(join, origins, files, 0));
          }
          join.carries().forEach(carry -> parts.add(open(join, carry, origins, files, 0)));
          Side.BOTH.stream()
              .map(join::input)
              .filter(JoinInput::keepsFiltered)
              .forEach(table -> parts.add(filtered(table, origins, files, 0)));
          return parts;
        });
  }

  private static List<String> afterLeading(List<String> columns) {
    return Stream.concat(Receipts.LEADING_COLUMNS.stream(), columns.stream()).toList();
  }

  private static List<String> afterLeading(String own, List<String> columns) {
    return afterLeading(Stream.concat(Stream.of(own), columns.stream()).toList());
  }

  public String folder() {
    return folder;
  }

  /**
   * Writes a row after its file, line and reason. Without a {@code reason}, the row starts with its
   * own.
   */
  public void add(@Nullable String reason, Row row) throws IOException {
    addLine(lineOf(reason, row));
  }

  /** The line that {@link #add} writes, which is valid until the next call. */
  Row lineOf(@Nullable String reason, Row row) {
    fields.clear();
    fileNameOf(row.origin()).copyTo(fields);
    Digits.add(origins.lineOf(row.origin()), 1, fields);
    fields.add(Fields.END);
    if (reason != null) {
      reasons.computeIfAbsent(reason, word -> Row.of(List.of(word))).copyTo(fields);
    }
    row.copyTo(fields);
    return view.view(fields, 0);
  }

  /** Adds a field such as "orders.csv:17" to a line. */
  public void addPlace(long origin, Bytes line) {
    fileNameOf(origin).copyTo(line);
    line.array()[line.length() - 1] = ':';
    Digits.add(origins.lineOf(origin), 1, line);
    line.add(Fields.END);
  }

  private Row fileNameOf(long origin) {
    return fileNames.computeIfAbsent(
        origins.fileOf(origin), file -> Row.of(List.of(origins.files().get(file))));
  }

  public void addLine(Row line) throws IOException {
    added.add(1, Checksum.of(Side.LEFT, asReadBack.apply(line)));
    create().accept(line);
  }

  /** Creates the file. Without this call, a part that gets no rows is never created. */
  public RowWriter create() throws IOException {
    if (writer == null) {
      writer = csv.create(files.createPrivate(name), Block.TARGET_BYTES);
    }
    return writer;
  }

  /** Closes the part, and throws unless it reads back as the rows that were added. */
  @Override
  public void close() throws IOException {
    if (writer == null) {
      return;
    }
    writer.close();
    writer = null;
    fields.release();
    RowSum found = new RowSum();
    csv.read(files.open(name), row -> found.add(1, Checksum.of(Side.LEFT, row)));
    if (!found.isSameAs(added)) {
      throw new IOException(name + " does not read back as it was written");
    }
  }
}
