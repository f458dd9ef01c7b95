package tagjoin.ingest.csv;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.core.csv.CsvFault;
import tagjoin.core.csv.CsvReader;
import tagjoin.core.job.TableSettings;
import tagjoin.core.message.Message;
import tagjoin.core.storage.Json;
import tagjoin.core.text.Notation;
import tagjoin.core.type.Column;
import tagjoin.core.type.ColumnType;
import tagjoin.ingest.footer.ControlSums;
import tagjoin.ingest.scan.RowIntake;
import tagjoin.ingest.scan.TableScan;
import tagjoin.ingest.text.Text;
import tagjoin.ingest.text.TextRecord;

/**
 * The count and the sums of all rows above a record that may be a footer. It takes a pass of its
 * own over the file, which only such a record is worth.
 */
final class TotalsAbove {
  private static final int MOST_SUGGESTED_LINES = 12;
  private static final Pattern DIGITS = Pattern.compile("\\d+(?:[-/.,: T]\\d+)*");

  /** An untyped column may be in any of these. */
  private static final List<ColumnType> USUAL_NOTATIONS =
      Stream.of(Notation.PLAIN, Notation.ofNumbers('.', ','), Notation.ofNumbers(',', '.'))
          .map(ColumnType.of(ColumnType.Kind.DECIMAL)::in)
          .toList();

  private final CsvLayout layout;
  private final List<Sum> sums = new ArrayList<>();
  private long rows;

  /** One field's values in one notation. */
  private static final class Sum {
    private final int field;
    private final ColumnType type;

    /** The column, if {@code {sum COLUMN}} would read it in this notation. */
    private final @Nullable String column;

    private @Nullable BigDecimal total = BigDecimal.ZERO;
    private long notZero;

    Sum(int field, ColumnType type, @Nullable String column) {
      this.field = field;
      this.type = type;
      this.column = column;
    }

    void add(String written) {
      BigDecimal value = total == null ? null : ControlSums.number(type, written);
      total = value == null || total == null ? null : total.add(value);
      notZero += value != null && value.signum() != 0 ? 1 : 0;
    }

    boolean is(String written) {
      BigDecimal value = ControlSums.number(type, written);
      return total != null && value != null && notZero >= 2 && value.compareTo(total) == 0;
    }
  }

  TotalsAbove(Text text, CsvLayout layout, long start, TextRecord end, RowIntake intake)
      throws IOException {
    this.layout = layout;
    TableSettings table = intake.scan().settings();
    layout.usual().figures().forEach(field -> addSumsFor(field, intake));
    Set<String> skipRows = OddRows.skipRows(table);
    try (InputStream in = text.open(start)) {
      CsvReader reader = new CsvReader(in, layout.dialect(), table.csv().maxRecordBytes());
      while (reader.next() && start + reader.nextOffset() < end.nextOffset()) {
        intake.heartbeat();
        TextRecord row = TextRecord.of(reader, 0, 0, table.csv().maxColumns());
        if (!reader.isBlank() && !skipRows.contains(row.label())) {
          add(row, table);
        }
      }
    } catch (CsvFault metByItsOwnChunk) {
      sums.clear();
    }
  }

  private void addSumsFor(int field, RowIntake intake) {
    List<TableScan.Field> fields = intake.shape().fields();
    Optional<Column> column =
        IntStream.range(0, fields.size())
            .filter(
                i ->
                    fields.get(i).position() >= 0
                        && fields.get(i).position() + layout.firstField() == field)
            .mapToObj(intake.scan().columns()::get)
            .findFirst();
    String name =
        column
            .map(Column::name)
            .orElse(
                field >= layout.firstField() && field < layout.header().size()
                    ? layout.header().get(field).strip()
                    : "");
    List<ColumnType> types =
        column.map(Column::type).filter(ColumnType::isNumber).map(List::of).orElse(USUAL_NOTATIONS);
    types.forEach(
        type ->
            sums.add(
                new Sum(
                    field,
                    type,
                    type.equals(types.get(0)) && name.matches("[^{}\"]+") ? name : null)));
  }

  private void add(TextRecord row, TableSettings table) {
    rows++;
    for (Sum sum : sums) {
      if (row.cells().size() == layout.recordWidth()
          && OddRows.isValue(row.cells().get(sum.field), table)) {
        sum.add(row.cells().get(sum.field));
      }
    }
  }

  /** Whether the record has a column's sum. */
  boolean areIn(TextRecord record) {
    return IntStream.range(0, record.cells().size())
        .anyMatch(field -> sumsAt(record, field).findAny().isPresent());
  }

  /** The sums that a value equals, its own column's first. */
  private Stream<Sum> sumsAt(TextRecord record, int field) {
    return sums.stream()
        .filter(sum -> sum.is(record.cells().get(field)))
        .sorted(Comparator.comparing(sum -> sum.field != field));
  }

  /**
   * The setting under which these lines are the footer tonight, and on nights with other figures.
   */
  Message suggest(List<TextRecord> footer) {
    if (footer.size() > MOST_SUGGESTED_LINES) {
      return Message.of("It has %,d lines, so put them in a file of their own.", footer.size());
    }
    return Message.of(
        "To drop and check it, give the table footer: [%s].",
        Message.ofValues(
            footer.stream().map(record -> Json.write(lineFor(record))).collect(joining(", "))));
  }

  private String lineFor(TextRecord record) {
    boolean counts = FooterWords.speaksOfACount(record.text());
    if (record.cells().isEmpty()) {
      return general(record.text(), counts);
    }
    return IntStream.range(0, record.filledWidth())
        .mapToObj(
            field ->
                sumsAt(record, field)
                    .map(sum -> sum.column)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .map(column -> "{sum " + column + "}")
                    .orElseGet(() -> general(record.cells().get(field), counts)))
        .collect(joining(layout.dialect().delimiter()));
  }

  private String general(String value, boolean counts) {
    String tidy = value.strip();
    if (OddRows.isFigure(tidy)) {
      return counts && tidy.equals(Long.toString(rows)) ? "{rows}" : "*";
    }
    return DIGITS
        .matcher(tidy.replaceAll("[{}\\p{Cntrl}]", "*"))
        .replaceAll(
            digits -> counts && digits.group().equals(Long.toString(rows)) ? "{rows}" : "*");
  }
}
