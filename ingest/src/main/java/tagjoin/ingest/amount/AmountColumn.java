package tagjoin.ingest.amount;

import java.util.ArrayList;
import java.util.List;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.Column;
import tagjoin.data.type.NameIndex;
import tagjoin.plan.where.Filter;
import tagjoin.spec.Amount;
import tagjoin.spec.Condition;
import tagjoin.spec.TableSpec;

/**
 * An {@link Amount}, with its columns as positions among those that ingest reads.
 *
 * @param column its name and its type, which has no notation
 * @param negativeIf {@link Filter#NONE} if the sign is never turned round
 */
public record AmountColumn(
    int position, Column column, List<Integer> plus, List<Integer> minus, Filter negativeIf) {
  public static AmountColumn of(TableSpec table, Amount amount, List<Column> read) {
    NameIndex names = new NameIndex(Column.names(read));
    for (String term : amount.terms().toList()) {
      Column column = read.get(names.find(term).get(0));
      if (!column.type().isNumber()) {
        throw TagjoinException.wrongJob(
            "%s: '%s' adds up '%s', which has the type %s. Name a column of numbers.",
            table.place(), amount.name(), column.name(), column.type());
      }
    }
    List<Condition> conditions =
        amount.negativeIf().entrySet().stream()
            .map(
                test ->
                    new Condition(
                        test.getKey(),
                        test.getValue(),
                        List.of(),
                        null,
                        null,
                        null,
                        null,
                        table.place()))
            .toList();
    int position = names.find(amount.name()).get(0);
    return new AmountColumn(
        position,
        new Column(read.get(position).name(), amount.type().in(null)),
        amount.plus().stream().map(name -> names.find(name).get(0)).toList(),
        amount.minus().stream().map(name -> names.find(name).get(0)).toList(),
        Filter.of(table.name(), conditions, read));
  }

  /** The columns of a table's rows, given those that ingest reads. */
  public static List<Column> amongColumns(List<AmountColumn> amounts, List<Column> read) {
    List<Column> columns = new ArrayList<>(read);
    amounts.forEach(amount -> columns.set(amount.position(), amount.column()));
    return columns;
  }
}
