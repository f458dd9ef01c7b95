package tagjoin.ingest.csv;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.data.text.Dates;
import tagjoin.data.text.NoValueWords;
import tagjoin.data.text.NumberParser;
import tagjoin.data.text.Texts;
import tagjoin.ingest.text.TextRecord;
import tagjoin.spec.TableSettings;

/** Classifies a CSV cell by its text, for the checks of headers and footers. */
final class Cells {

  private static final Pattern NUMBER_OR_DATE =
      Pattern.compile("[-+−(]?\\p{Sc}? ?\\d[-+\\d.,:/'’TZ\\p{Zs}]*+[\\p{Sc}%)]?");

  private Cells() {}

  static Set<String> skipRows(TableSettings table) {
    return table.csv().skipRows().stream().map(Texts::tidy).collect(Collectors.toSet());
  }

  /** Advises the {@code skip_rows} that drops rows with this first value. */
  static Message adviceToSkip(String label) {
    return SettingChange.ofTable("skip_rows", Message.of("[%s]", Message.value(label)))
        .after("give the table");
  }

  static List<String> valuesIn(List<TextRecord> rows, int field, TableSettings table) {
    return rows.stream()
        .filter(row -> field < row.cells().size())
        .map(row -> row.cells().get(field))
        .filter(cell -> isValue(cell, table))
        .toList();
  }

  static boolean isValue(String cell, TableSettings table) {
    return !cell.isBlank()
        && (Character.isDigit(cell.charAt(0)) || !NoValueWords.ALL.contains(Texts.caseless(cell)))
        && !table.nulls().contains(cell);
  }

  /** Whether it is a number, an amount, a date or a time, in any notation. */
  static boolean isNumberOrDate(String cell) {
    String tidy = Texts.tidy(cell);
    return isFigure(tidy)
        || NUMBER_OR_DATE.matcher(tidy).matches()
        || NumberParser.canonical(tidy) != null
        || Dates.read(tidy) != null;
  }

  /** The commonest matches of {@link #NUMBER_OR_DATE}, which need no regular expression. */
  private static boolean isFigure(String text) {
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if ((c < '0' || c > '9') && (at == 0 || "-.:/ ".indexOf(c) < 0)) {
        return false;
      }
    }
    return !text.isEmpty();
  }
}
