package tagjoin.ingest.columnar;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.column.ColumnBatch;
import tagjoin.data.column.ColumnCells;
import tagjoin.data.column.ColumnVector;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.type.Column;
import tagjoin.ingest.scan.RecordRouter;
import tagjoin.plan.result.IngestedTable.Reject;
import tagjoin.spec.Yaml;

/**
 * Rejects the records of a columnar file that have a string that is not UTF-8, or an infinite time.
 */
final class UnfitValues {
  /**
   * A value that does not fit its field's type.
   *
   * @param spelling "infinity" or "-infinity" for a date or timestamp, and null for a string that
   *     is not UTF-8
   */
  private record Mismatch(int field, @Nullable String spelling) {}

  private UnfitValues() {}

  /** How a record with no such value is shown if it is rejected for another reason. */
  static RecordRouter.Written asWritten(Row record) {
    return new AsText(record, List.of());
  }

  private static List<Mismatch> mismatchesIn(ColumnBatch batch, Row record) {
    List<Mismatch> mismatches = new ArrayList<>();
    for (int field = 0; field < batch.width(); field++) {
      ColumnVector column = batch.column(field);
      long cell = column == null ? ColumnCells.NULL : column.cellOf(batch.indexOf(record));
      if (cell == ColumnCells.NOT_UTF8) {
        mismatches.add(new Mismatch(field, null));
      } else if (cell == ColumnCells.INFINITY || cell == ColumnCells.NEGATIVE_INFINITY) {
        mismatches.add(
            new Mismatch(field, cell == ColumnCells.INFINITY ? "infinity" : "-infinity"));
      }
    }
    return mismatches;
  }

  /**
   * Rejects a record with unreadable values, which the reader has replaced with nulls. Returns
   * false instead if it has none, or if the table's {@code nulls} lists them all.
   */
  static boolean rejects(Row record, ColumnBatch batch, RecordRouter router) throws IOException {
    List<Mismatch> mismatches = mismatchesIn(batch, record);
    RecordRouter.Written written = new AsText(record, mismatches);
    List<String> nulls = router.scan().settings().nulls();
    for (Mismatch mismatch : mismatches) {
      Column column = router.scan().columns().get(mismatch.field());
      String spelling = mismatch.spelling();
      if (spelling == null) {
        router.rejectValue(
            column.name(),
            written,
            new Reject(
                record.origin(),
                Message.of("the string in column %s is not UTF-8", Message.name(column.name())),
                null));
        return true;
      }
      if (!nulls.contains(spelling)) {
        router.reject(
            "wrong_type",
            record.origin(),
            written,
            () -> explainInfinite(spelling, column, nulls, record.origin()));
        return true;
      }
    }
    return false;
  }

  private static Reject explainInfinite(
      String spelling, Column column, List<String> nulls, long origin) {
    String all =
        Yaml.list(
            Stream.concat(nulls.stream(), Stream.of("infinity", "-infinity")).distinct().toList());
    return new Reject(
        origin,
        Message.of(
            "%s in column %s does not fit the type %s",
            Message.value(spelling), Message.name(column.name()), column.type()),
        Message.of(
            "If an infinite time means null in every column, including the keys, %s.",
            SettingChange.ofTable("nulls", all).after("give the table")));
  }

  /** Renders a rejected row as comma-separated text, since its file has no text of its own. */
  private record AsText(Row record, List<Mismatch> mismatches) implements RecordRouter.Written {
    @Override
    public long lines() {
      return 1;
    }

    @Override
    public void addTextTo(Bytes row) {
      List<String> values = new ArrayList<>(record.values());
      mismatches.forEach(
          mismatch -> values.set(mismatch.field(), Objects.toString(mismatch.spelling(), "")));
      Fields.add(row, String.join(",", values));
    }
  }
}
