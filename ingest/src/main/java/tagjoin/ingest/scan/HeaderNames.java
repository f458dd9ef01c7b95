package tagjoin.ingest.scan;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.text.Texts;
import tagjoin.spec.CsvSettings;

/** Turns the cells of a header into column names. */
public final class HeaderNames {
  private HeaderNames() {}

  public static String forNameless(int position) {
    return "column_" + (position + 1);
  }

  /** Padding is dropped, unless that would make two columns one. */
  public static List<String> of(FileLine place, List<String> cells) {
    Map<String, Long> uses =
        cells.stream().collect(Collectors.groupingBy(Texts::tidy, Collectors.counting()));
    Map<String, Integer> positions = new LinkedHashMap<>();
    for (int i = 0; i < cells.size(); i++) {
      String tidy = Texts.tidy(cells.get(i));
      String name =
          tidy.isEmpty() ? forNameless(i) : uses.getOrDefault(tidy, 0L) > 1 ? cells.get(i) : tidy;
      Integer earlier = positions.putIfAbsent(name, i);
      if (earlier != null) {
        throw TagjoinException.unfitData(
            "%s: The column name %s appears twice in the header, as columns %d and %d. Rename one,"
                + " or %s with %s to drop the header.",
            place,
            Message.value(name),
            earlier + 1,
            i + 1,
            SettingChange.ofNames(cells.size()).inPlaceOf("list every name under 'columns'"),
            SettingChange.ofTable("skip_lines", place.line()).alone());
      }
    }
    return List.copyOf(positions.keySet());
  }

  public static void checkCount(FileLine place, int columns, CsvSettings settings) {
    if (columns > settings.maxColumns()) {
      throw TagjoinException.unfitData(
          "%s: %,d columns are more than the limit of %,d. If that is right, %s.",
          place,
          columns,
          settings.maxColumns(),
          SettingChange.ofTable("max_columns", columns).inPlaceOf("raise the table's max_columns"));
    }
  }
}
