package tagjoin.core.jobfile;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tagjoin.core.message.Words;
import tagjoin.core.text.DatePattern;
import tagjoin.core.text.Notation;
import tagjoin.core.type.ColumnType;

/** Reads a table's {@code types}. */
final class TypesSection {
  static final List<String> LONG_FORM =
      List.of("type", "pattern", "first_year", "decimal", "thousands");

  private TypesSection() {}

  static Map<String, ColumnType> read(Setting types) {
    Map<String, ColumnType> read = new HashMap<>();
    types
        .entries()
        .forEach(
            (column, type) ->
                read.put(
                    column, type.isText() ? type(type) : withNotation(type.section(LONG_FORM))));
    return read;
  }

  private static ColumnType type(Setting name) {
    return name.parsed(
        "string, integer, decimal, \"decimal(PRECISION,SCALE)\" in quotes, double, boolean, date or"
            + " timestamp",
        ColumnType::parse);
  }

  private static ColumnType withNotation(Section column) {
    ColumnType type = type(column.required("type"));
    if (!type.isMoment()) {
      column.refuse(List.of("pattern"), "is for a date or a timestamp");
    }
    if (!type.isNumber()) {
      column.refuse(List.of("decimal", "thousands"), "is for a number");
    }
    Notation notation = NotationSettings.read(column, "");
    if (notation.firstYear() == null) {
      column.refuse(List.of("first_year"), "has no effect without a pattern that has yy");
    }
    String pattern = notation.pattern();
    if (pattern != null && !DatePattern.keepsItsTime(pattern)) {
      throw column
          .required("pattern")
          .wrong(
              Words.quoted(pattern)
                  + " would lose the time of day. Write HH:mm:ss for 24 hours, or hh:mm:ss a for"
                  + " 12.");
    }
    return type.in(notation);
  }
}
