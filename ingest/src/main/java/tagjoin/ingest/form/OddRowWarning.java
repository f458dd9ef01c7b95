package tagjoin.ingest.form;

import java.util.regex.Pattern;
import tagjoin.core.job.Place;
import tagjoin.core.key.Texts;
import tagjoin.core.message.Message;

/** The warning about a row that was read as data but looks like something else. */
public final class OddRowWarning {
  private static final Pattern TOTALS =
      Pattern.compile(
          "(?:(?:grand |sub-?)?totals?|sum|summe|gesamt\\w*|totaal|totale|合计|总计|合計)(?: ?[:(].*|"
              + " (?:rows|records).*)?");

  private OddRowWarning() {}

  public static boolean isTotalsLabel(String firstValue) {
    return TOTALS.matcher(Texts.caseless(firstValue)).matches();
  }

  public static Message of(Place place, String kind, String firstValue) {
    return Message.of(
        "%s looks like a %s row, and was read as data. To drop it, give the table skip_rows: [%s].",
        place, kind, Message.value(firstValue));
  }
}
