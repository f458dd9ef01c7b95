package tagjoin.plan.asof;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.value.SortKey;
import tagjoin.data.value.SortKeyEncoder;
import tagjoin.plan.column.Scope;
import tagjoin.spec.AsOf;
import tagjoin.spec.Side;
import tagjoin.spec.Span;

/**
 * Where one side of an {@code as_of} has its times. The left has only a start.
 *
 * @param end null if a row is valid until its key's next one starts
 * @param endIsInclusive whether the end is {@code through}
 */
public record TimeColumns(
    SortKeyEncoder encoder,
    At start,
    @Nullable At end,
    boolean endIsInclusive,
    @Nullable Span within,
    int width) {
  /** A column and its place in the row. */
  public record At(int position, Column column) {
    boolean isADate() {
      return column.type().kind() == ColumnType.Kind.DATE;
    }

    private At against(ColumnType other) {
      return new At(position, new Column(column.name(), column.type().against(other)));
    }
  }

  public static TimeColumns resolve(AsOf asOf, Side side, Scope left, Scope right) {
    At time = find(left, asOf.left(), asOf.place());
    At from = find(right, asOf.from(), asOf.place());
    String endName = asOf.end();
    At end = endName == null ? null : find(right, endName, asOf.place());
    List<ColumnType> types =
        Stream.of(time, from, end).filter(Objects::nonNull).map(at -> at.column().type()).toList();
    SortKeyEncoder encoder = SortKeyEncoder.of(types);
    ColumnType zoned =
        types.stream().filter(type -> type.zone() != null).findFirst().orElse(types.get(0));
    return side == Side.LEFT
        ? new TimeColumns(
            encoder, time.against(zoned), null, false, null, left.scopedColumns().size())
        : new TimeColumns(
            encoder,
            from.against(zoned),
            end == null ? null : end.against(zoned),
            asOf.through() != null,
            asOf.within(),
            right.scopedColumns().size());
  }

  private static At find(Scope scope, String name, FileLine place) {
    int position = scope.find(name, place);
    return new At(position, scope.usableColumn(position, place));
  }

  public List<At> all() {
    return end == null ? List.of(start) : List.of(start, end);
  }

  public boolean endsAtNextStart() {
    return end == null;
  }

  /**
   * Turns an inclusive end ({@code through}) into the exclusive one: a date becomes the next day's
   * start.
   */
  public SortKey toExclusiveEnd(SortKey sortKey) {
    return end == null
        ? sortKey.next()
        : SortKeyEncoder.toExclusiveEnd(sortKey, end.isADate(), end.column().type().zone());
  }
}
