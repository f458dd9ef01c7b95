package tagjoin.plan.match;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;
import tagjoin.data.row.ColumnRun;
import tagjoin.data.row.Row;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ComparisonRule;
import tagjoin.data.value.NumberNormalizer;
import tagjoin.data.value.SortKeyEncoder;
import tagjoin.plan.column.OrderableTypes;
import tagjoin.plan.column.Scope;
import tagjoin.plan.column.TableColumn;
import tagjoin.spec.Side;

/** A left column and a right column whose values a rule orders or adds up. */
public record ColumnPair(At left, At right) {
  /** A column, its position, and the width of the rows that have it. */
  public record At(int position, Column column, int width) {
    private static At of(Scope scope, int position, FileLine place) {
      return new At(position, scope.usableColumn(position, place), scope.scopedColumns().size());
    }

    private At against(At other) {
      return new At(
          position, new Column(column.name(), column.type().against(other.column.type())), width);
    }

    public ColumnRun run() {
      return new ColumnRun(position, position + 1, width);
    }
  }

  static ColumnPair resolve(
      String leftName, String rightName, Scope left, Scope right, FileLine place) {
    return at(left.find(leftName, place), right.find(rightName, place), left, right, place);
  }

  static ColumnPair at(int onLeft, int onRight, Scope left, Scope right, FileLine place) {
    At one = At.of(left, onLeft, place);
    At other = At.of(right, onRight, place);
    return new ColumnPair(one.against(other), other.against(one));
  }

  public At at(Side side) {
    return side.pick(left, right);
  }

  List<ColumnType> types() {
    return List.of(left.column().type(), right.column().type());
  }

  /** Returns a function that gives a row's number, or null if the row has no finite one. */
  public Function<Row, @Nullable BigDecimal> numbers(Side side) {
    ColumnType type = at(side).column().type();
    NumberNormalizer numbers = NumberNormalizer.ofType(ComparisonRule.ofNumbers(type, type), type);
    ColumnRun run = at(side).run();
    Row cell = new Row();
    return row ->
        run.in(row, cell).length() == 1
            ? null
            : numbers.exactIn(cell.bytes(), cell.start(), cell.end() - 1);
  }

  public boolean isNull(Side side, Row row) {
    return at(side).run().in(row, new Row()).length() == 1;
  }

  /**
   * Throws if a column has no order, and gives the {@code types} to add. It suggests the other
   * column's type, or else {@code likely}.
   */
  void checkTyped(
      FileLine place,
      String use,
      ColumnType likely,
      BiFunction<Side, Integer, Stream<TableColumn>> sourcesOf) {
    ColumnType suggested =
        types().stream().filter(SortKeyEncoder::orders).findFirst().orElse(likely).in(null);
    Map<String, List<Column>> untyped = new LinkedHashMap<>();
    for (Side side : Side.BOTH) {
      if (!SortKeyEncoder.orders(at(side).column().type())) {
        sourcesOf
            .apply(side, at(side).position())
            .forEach(
                source ->
                    untyped
                        .computeIfAbsent(source.table(), table -> new ArrayList<>())
                        .add(new Column(source.name(), suggested)));
      }
    }
    if (!untyped.isEmpty()) {
      throw OrderableTypes.refusalOf(place, use, untyped);
    }
  }

  @Override
  public String toString() {
    return Side.BOTH.stream()
        .map(side -> "'" + at(side).column().name() + "' (" + at(side).column().type() + ")")
        .collect(Collectors.joining(" and "));
  }
}
