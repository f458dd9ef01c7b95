package tagjoin.spec.yaml;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import tagjoin.common.message.Phrases;
import tagjoin.data.text.DatePattern;
import tagjoin.data.text.Notation;
import tagjoin.data.text.TimeZones;
import tagjoin.data.type.ColumnType;

/** Reads a table's {@code types}. */
final class TypesSection {
  static final List<String> LONG_FORM =
      List.of(
          "type",
          "pattern",
          "first_year",
          "decimal",
          "thousands",
          "zone",
          "zones",
          "fraction",
          "currency",
          "implied_decimals",
          "plus",
          "minus",
          "negative_if");

  private TypesSection() {}

  /** The types of the files' own columns. {@link AmountSettings} reads the other entries. */
  static Map<String, ColumnType> read(Setting types) {
    Map<String, ColumnType> read = new HashMap<>();
    for (Setting column : types.entries().values()) {
      if (column.isText()) {
        read.put(column.name(), type(column));
      } else if (!AmountSettings.areIn(column)) {
        Section settings = column.section(LONG_FORM);
        settings.refuse(List.of("negative_if"), "has no effect without 'plus' or 'minus'");
        read.put(column.name(), withNotation(settings));
      }
    }
    return read;
  }

  /**
   * The columns of the files that write no decimal point, each with how many of its digits stand
   * after it.
   */
  static Map<String, Integer> impliedDecimals(Setting types) {
    Map<String, Integer> implied = new TreeMap<>();
    for (Setting entry : types.entries().values()) {
      if (entry.isMapping() && entry.entries().containsKey("implied_decimals")) {
        Section column = entry.section(LONG_FORM);
        ColumnType type = type(column.required("type"));
        if (type.kind() != ColumnType.Kind.DECIMAL || type.scale() == 0) {
          throw column.wrong(
              "implied_decimals",
              "'implied_decimals' needs a type with decimal places, such as \"decimal(9,2)\".");
        }
        column.refuse(
            List.of("decimal", "thousands", "currency"), "has no effect beside 'implied_decimals'");
        int digits = (int) column.required("implied_decimals").wholeNumber(1, type.scale());
        (AmountSettings.areIn(entry)
                ? AmountSettings.amount(entry).terms()
                : Stream.of(entry.name()))
            .forEach(name -> implied.put(name, digits));
      }
    }
    return implied;
  }

  private static ColumnType type(Setting name) {
    return name.parsed(
        "string, integer, decimal, \"decimal(PRECISION,SCALE)\" in quotes, double, boolean, date or"
            + " timestamp",
        ColumnType::parse);
  }

  static ColumnType withNotation(Section column) {
    ColumnType type = type(column.required("type"));
    if (!type.isMoment()) {
      column.refuse(List.of("pattern"), "is for a date or a timestamp");
    }
    if (!type.isNumber()) {
      column.refuse(List.of("decimal", "thousands", "currency"), "is for a number");
    }
    if (type.kind() != ColumnType.Kind.TIMESTAMP) {
      column.refuse(List.of("zone", "zones", "fraction"), "is for a timestamp");
    }
    Notation notation =
        NotationSettings.read(column, "")
            .withZones(zones(column))
            .withCurrency(column.read("currency", TypesSection::currency, List.of()));
    if (notation.firstYear() == null) {
      column.refuse(List.of("first_year"), "has no effect without a pattern that has yy");
    }
    String pattern = notation.pattern();
    if (pattern != null && !DatePattern.keepsItsTime(pattern)) {
      throw column.wrong(
          "pattern",
          Phrases.quoted(pattern)
              + " would lose the time of day. Write HH:mm:ss for 24 hours, or hh:mm:ss a for 12.");
    }
    String fraction = column.read("fraction", s -> s.checked("truncate", "truncate"::equals));
    return type.in(fraction == null ? notation : notation.truncatingFraction());
  }

  private static TimeZones zones(Section column) {
    Map<String, String> abbreviations = new HashMap<>();
    Map<String, Setting> declared = column.read("zones", Setting::entries, Map.of());
    declared.forEach((name, meaning) -> abbreviations.put(name, zone(meaning)));
    return new TimeZones(column.read("zone", TypesSection::zone), abbreviations);
  }

  private static String zone(Setting setting) {
    return setting
        .parsed("a region such as Europe/Paris, or an offset such as \"+01:00\"", TimeZones::parse)
        .normalized()
        .getId();
  }

  /** A mark that could be part of a number would change the values that it is taken from. */
  private static List<String> currency(Setting marks) {
    return marks.items().stream()
        .map(
            mark ->
                mark.checked(
                    "marks such as \"$\" or USD, with no digit, sign or bracket",
                    text -> text.matches("[\\p{L}\\p{Sc}](?:[^\\p{N}+−()-]*[^\\p{N}+−()\\s-])?")))
        .toList();
  }
}
