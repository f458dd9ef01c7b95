package tagjoin.spec.yaml;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.NameIndex;
import tagjoin.spec.Amount;

/** Reads the entries of a table's {@code types} that have {@code plus} or {@code minus}. */
final class AmountSettings {
  private AmountSettings() {}

  static boolean areIn(Setting column) {
    return column.isMapping()
        && (column.entries().containsKey("plus") || column.entries().containsKey("minus"));
  }

  static List<Amount> read(Setting types) {
    List<Setting> entries =
        types.entries().values().stream().filter(AmountSettings::areIn).toList();
    List<Amount> amounts = entries.stream().map(AmountSettings::amount).toList();
    for (int i = 0; i < amounts.size(); i++) {
      Amount own = amounts.get(i);
      NameIndex sources = new NameIndex(own.sources().toList());
      for (Amount other : amounts) {
        if (!other.equals(own) && !sources.find(other.name()).isEmpty()) {
          throw entries
              .get(i)
              .wrong(
                  "'%s' reads '%s', which has 'plus' or 'minus' itself. Name the file's own"
                      + " columns.",
                  own.name(), other.name());
        }
      }
    }
    return amounts;
  }

  static Amount amount(Setting entry) {
    Section column = entry.section(TypesSection.LONG_FORM);
    ColumnType type = TypesSection.withNotation(column);
    if (!type.isInteger() && type.kind() != ColumnType.Kind.DECIMAL) {
      throw column.wrong(
          "type", "'plus' and 'minus' add exactly, so they need the type integer or decimal.");
    }
    Map<String, List<String>> negativeIf = new TreeMap<>();
    column
        .read("negative_if", Setting::entries, Map.<String, Setting>of())
        .forEach((name, values) -> negativeIf.put(name, nonEmpty(values)));
    return new Amount(
        entry.name(),
        type,
        column.read("plus", AmountSettings::nonEmpty, List.of()),
        column.read("minus", AmountSettings::nonEmpty, List.of()),
        negativeIf);
  }

  private static List<String> nonEmpty(Setting list) {
    if (list.items().isEmpty()) {
      throw list.wrong("'%s' lists nothing. Give it one value or a list.", list.name());
    }
    return list.items().stream().map(Setting::nonEmptyText).toList();
  }
}
