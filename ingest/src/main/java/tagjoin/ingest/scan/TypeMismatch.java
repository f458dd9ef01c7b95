package tagjoin.ingest.scan;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.data.text.NoValueWords;
import tagjoin.data.text.Notation;
import tagjoin.data.text.Texts;
import tagjoin.data.text.TimeZones;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ComparisonRule;
import tagjoin.data.value.ValueCodec;
import tagjoin.data.value.ValueNormalizer;
import tagjoin.plan.result.IngestedTable.Reject;
import tagjoin.spec.Yaml;

/**
 * A value that does not fit its column's type. It explains why, and suggests a setting that would
 * fix it.
 */
record TypeMismatch(Column column, String value, long origin) {

  /** PostgreSQL and DuckDB write these for an interval that has no start or no end. */
  private static final Set<String> OPEN_ENDS = Set.of("infinity", "-infinity", "+infinity");

  /** Words that may be a zone's name, as in "BST" or "Pacific Standard Time". */
  private static final Pattern ZONE_NAME =
      Pattern.compile("(?:\\p{Lu}\\p{Ll}+ )+Time|(?<![A-Za-z/])[A-Za-z]{2,5}(?![A-Za-z/])");

  /**
   * A number with a currency's sign or code before or after it, as in "-$40.00" or "950.00 USD".
   */
  private static final Pattern MONEY =
      Pattern.compile(
          "[-+( ]*+(%1$s)\\h*+[-(]?\\d[\\d.,'\\h]*+[-)]?|[-+(]?\\d[\\d.,'\\h]*+(%1$s)[-)]?"
              .formatted("[A-Z]{0,2}\\p{Sc}|[A-Z]{3}"));

  private static final String SOME_OFFSET = "+01:00";
  private static final int LONGEST_TIMESTAMP = 100;

  Reject explain() {
    Reject ofTime =
        column.type().kind() == ColumnType.Kind.TIMESTAMP && value.length() <= LONGEST_TIMESTAMP
            ? explainTimestamp()
            : null;
    return ofTime != null
        ? ofTime
        : undeclaredCurrency()
            .map(this::explainCurrency)
            .orElseGet(() -> reject("does not fit the type " + column.type() + hint(), fix()));
  }

  private Reject reject(Object problem, @Nullable Message fix) {
    return new Reject(
        origin,
        Message.of("%s in column '%s' %s", Message.value(value), column.name(), problem),
        fix);
  }

  private Notation notation() {
    return Objects.requireNonNullElse(column.type().notation(), Notation.PLAIN);
  }

  private boolean fits(ColumnType type) {
    return ValueCodec.canonical(type, value) != null;
  }

  /** Whether it is a number, or a date or timestamp, in the type's notation, whatever its size. */
  private boolean isWellFormed(ColumnType type) {
    ComparisonRule rule = ComparisonRule.between(type, type);
    return rule != null && ValueNormalizer.of(rule, type).normalize(value) != null;
  }

  /** Tries the settings that only a timestamp has. Returns null if the value fits under none. */
  private @Nullable Reject explainTimestamp() {
    ColumnType type = column.type();
    Notation truncating = notation().truncatingFraction();
    if (fits(type.in(truncating))) {
      return reject(
          "is more precise than a microsecond",
          Message.of(
              "To drop those digits, %s.",
              retyped(Message.ofValues(asYaml(truncating)))
                  .inPlaceOf("add fraction: truncate to the column's type")));
    }
    if (type.zone() != null && fits(type.inZone(null))) {
      return reject(
          "is a time that the clocks of " + type.zone() + " skip or show twice",
          Message.of("Ask the sender for times with an offset, or in UTC."));
    }
    for (Matcher names = ZONE_NAME.matcher(value); names.find(); ) {
      String name = names.group();
      if (fits(type.in(declaring(name, SOME_OFFSET)))) {
        Message inWords =
            Message.of("add zones: {%s: OFFSET} to the column's type", Message.ofValues(name));
        return reject(
            "names its zone in a way that can mean several offsets",
            Message.of(
                "Say which offset it means, such as \"%s\" for OFFSET: %s.",
                SOME_OFFSET,
                retyped(Message.ofValues(asYaml(declaring(name, "OFFSET")))).inPlaceOf(inWords)));
      }
    }
    return null;
  }

  private Notation declaring(String abbreviation, String meaning) {
    Map<String, String> all = new HashMap<>(notation().timeZones().abbreviations());
    all.put(abbreviation, meaning);
    return notation().withZones(new TimeZones(column.type().zone(), all));
  }

  /** The currency mark of a value in a column of numbers, if the column does not declare it. */
  private Optional<String> undeclaredCurrency() {
    Matcher money = MONEY.matcher(value.strip());
    return column.type().isNumber() && money.matches()
        ? Optional.of(Objects.requireNonNullElse(money.group(1), money.group(2)))
            .filter(mark -> !notation().currencyMarks().contains(mark))
        : Optional.empty();
  }

  private Reject explainCurrency(String mark) {
    Message setting = Message.of("currency: [%s]", Message.value(mark));
    return reject(
        "has a currency mark that its type does not declare",
        notation().currencyMarks().isEmpty()
            ? Message.of("If the whole column is in that currency, add %s to its type.", setting)
            : Message.of(
                "If %s is the same currency as %s, add it to the type's currency.",
                Message.value(mark), Message.value(notation().currencyMarks().get(0))));
  }

  private String hint() {
    Notation notation = notation();
    if (notation.pattern() != null
        || (column.type().isNumber() && !notation.equals(Notation.PLAIN))) {
      return isWellFormed(column.type())
          ? ""
          : notation.pattern() != null
              ? " with the pattern " + notation.pattern()
              : " with the declared decimal and thousands marks";
    }
    return column.type().isMoment() && !isWellFormed(column.type().in(null))
        ? ", which needs a valid date that has the year first or the month's name"
        : "";
  }

  private SettingChange retyped(Object type) {
    return SettingChange.ofTable("types", Message.of("{%s: %s}", Yaml.scalar(column.name()), type));
  }

  private Message declare(String what, String type) {
    return retyped(type).inPlaceOf("declare " + what + ", as in " + type);
  }

  private @Nullable Message fix() {
    String word = Texts.caseless(value);
    if (NoValueWords.ALL.contains(word) || (column.type().isMoment() && OPEN_ENDS.contains(word))) {
      return Message.of(
          "If %s means null in every column, including the keys, %s.",
          Message.value(value),
          SettingChange.ofTable("nulls", Message.of("[%s]", Message.value(value)))
              .inPlaceOf("add it to the table's nulls"));
    }
    if (column.type().kind() == ColumnType.Kind.DATE && isWellFormed(column.type())) {
      return Message.of(
          "'%s' has a time of day, so %s.",
          column.name(), retyped("timestamp").inPlaceOf("declare it as timestamp"));
    }
    if (column.type().notation() != null) {
      return null;
    }
    String type = Yaml.scalar(column.type().toString());
    if (column.type().isNumber()
        && value.strip().matches("[+-]?\\d+([.,' ]\\d+)+-?")
        && !isWellFormed(column.type())) {
      return Message.of(
          "If '%s' has a decimal comma or marks between thousands, %s.",
          column.name(), declare("them", "{type: " + type + ", decimal: \",\", thousands: \".\"}"));
    }
    if (column.type().isMoment() && value.strip().matches("\\d\\d?[-/.]\\w{1,3}[-/.]\\d\\d.*")) {
      String pattern = value.contains(":") ? "dd/MM/yyyy HH:mm" : "dd/MM/yyyy";
      return Message.of(
          "If '%s' has the day or the month first, %s.",
          column.name(), declare("which", "{type: " + type + ", pattern: \"" + pattern + "\"}"));
    }
    return null;
  }

  /** The long form of a timestamp's type, as in {type: timestamp, fraction: truncate}. */
  private static String asYaml(Notation notation) {
    Map<String, @Nullable Object> mapping = new LinkedHashMap<>();
    mapping.put("type", "timestamp");
    mapping.put("pattern", notation.pattern());
    mapping.put("first_year", notation.firstYear());
    mapping.put("zone", notation.timeZones().zone());
    Map<String, String> zones = notation.timeZones().abbreviations();
    mapping.put("zones", zones.isEmpty() ? null : zones);
    mapping.put("fraction", notation.truncatesFraction() == null ? null : "truncate");
    return Yaml.mapping(mapping);
  }
}
