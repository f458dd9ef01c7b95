package tagjoin.plan.column;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.LiteralShapes;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.type.ColumnType;
import tagjoin.spec.Side;

/** Rewrites the {@link MergedKey}s in the left projection of a result row. */
public final class MergedKeyFormatter {
  private final List<Target> columns = new ArrayList<>();
  private final Bytes fields = new Bytes();
  private final Row respelt = new Row();

  /**
   * A merged key. If it has {@code wholeNumbers}, plain digits are copied without making a String.
   */
  private record Target(
      int position, boolean wholeNumbers, Function<String, @Nullable String> spelling) {}

  /** Takes the projection's columns, and the side that their values come {@code from}. */
  public MergedKeyFormatter(List<ColumnMapping> mappings, Side from) {
    for (int i = 0; i < mappings.size(); i++) {
      MergedKey key = mappings.get(i).respelt();
      if (key != null) {
        columns.add(
            new Target(i, key.type().kind() == ColumnType.Kind.INTEGER, key.spelling(from)));
      }
    }
  }

  public UnaryOperator<Row> after(Projection projection) {
    return columns.isEmpty() ? projection::of : row -> of(projection.of(row));
  }

  private Row of(Row row) {
    byte[] bytes = row.bytes();
    fields.clear();
    int copied = row.start();
    for (Target column : columns) {
      int start = Fields.skip(bytes, row.start(), column.position());
      int end = Fields.endOf(bytes, start);
      if (start == end
          || (column.wholeNumbers() && LiteralShapes.isPlainInteger(bytes, start, end))) {
        continue;
      }
      String spelt = column.spelling().apply(requireNonNull(Fields.value(bytes, start, end)));
      // What is no number or date stays as it was written.
      if (spelt != null && !spelt.isEmpty()) {
        fields.add(bytes, copied, start);
        fields.add(spelt.getBytes(UTF_8));
        copied = end;
      }
    }
    fields.add(bytes, copied, row.end());
    return respelt.view(fields, row.origin());
  }
}
