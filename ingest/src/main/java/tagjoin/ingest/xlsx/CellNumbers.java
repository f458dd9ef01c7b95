package tagjoin.ingest.xlsx;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Year;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tagjoin.core.text.DatePattern;
import tagjoin.core.text.Notation;

/**
 * Writes a cell's stored number as what it stands for. Only two kinds of format count: a date's or
 * a time's, and zeros alone. So 46053 may be "2026-01-31", and 922 may be "00922".
 */
final class CellNumbers {
  /** A spreadsheet shows no more, and the digits after them are the noise of binary fractions. */
  private static final MathContext SHOWN_DIGITS = new MathContext(15, RoundingMode.HALF_UP);

  private static final int LARGEST_EXPONENT = 400;
  private static final BigDecimal MILLIS_PER_DAY = BigDecimal.valueOf(TimeUnit.DAYS.toMillis(1));
  private static final BigDecimal DAYS_FROM_THE_YEAR_1 = BigDecimal.valueOf(-693_593);
  private static final BigDecimal DAYS_TO_THE_YEAR_10000 = BigDecimal.valueOf(2_958_466);

  /** Excel counts a 29 February 1900 as this day. */
  private static final int DAY_THAT_NEVER_WAS = 60;

  /** Quoted text, escapes, padding, and brackets for colours and locales. */
  private static final Pattern NO_FIELD =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|am/pm|a/p");

  private enum Meaning {
    NUMBER,
    DATE,
    DATE_AND_TIME,
    TIME
  }

  private final boolean from1904;
  private final Map<String, Meaning> meanings = new HashMap<>();

  CellNumbers(boolean from1904) {
    this.from1904 = from1904;
  }

  /** {@code notation} is the one that the cell's column is declared in. */
  String text(
      BigDecimal stored,
      @Nullable Integer formatId,
      @Nullable String format,
      @Nullable Notation notation) {
    Meaning meaning = meaningOf(formatId, format);
    if (Math.abs((long) stored.scale()) > LARGEST_EXPONENT) {
      return stored.toString();
    }
    boolean isATime =
        meaning != Meaning.NUMBER
            && stored.compareTo(meaning == Meaning.TIME ? BigDecimal.ZERO : DAYS_FROM_THE_YEAR_1)
                >= 0
            && stored.compareTo(DAYS_TO_THE_YEAR_10000) < 0;
    if (isATime) {
      return moment(
          Duration.ofMillis(
              stored.multiply(MILLIS_PER_DAY).setScale(0, RoundingMode.HALF_UP).longValue()),
          meaning,
          notation);
    }
    String plain = padded(stored.round(SHOWN_DIGITS).stripTrailingZeros(), format);
    return notation == null ? plain : notation.write(plain);
  }

  /** The same for a cell that stores a date or a time as ISO text. */
  String textOfIso(
      String stored,
      @Nullable Integer formatId,
      @Nullable String format,
      @Nullable Notation notation) {
    String local = StringUtils.removeEnd(stored, "Z");
    return local.contains("-")
        ? written(
            LocalDateTime.parse(local.contains("T") ? local : local + "T00:00"),
            local.contains("T") ? meaningOf(formatId, format) : Meaning.DATE,
            notation)
        : local;
  }

  private Meaning meaningOf(@Nullable Integer formatId, @Nullable String format) {
    return format != null
        ? meanings.computeIfAbsent(format, CellNumbers::meaningOf)
        : builtIn(formatId == null ? 0 : formatId);
  }

  private static Meaning meaningOf(String format) {
    String fields =
        NO_FIELD.matcher(format.toLowerCase(Locale.ROOT)).replaceAll("").split(";", -1)[0];
    boolean time = fields.contains("h") || fields.contains("s") || fields.contains("[m");
    boolean date = fields.contains("y") || fields.contains("d") || (fields.contains("m") && !time);
    return date
        ? (time ? Meaning.DATE_AND_TIME : Meaning.DATE)
        : time ? Meaning.TIME : Meaning.NUMBER;
  }

  /** The formats of East Asian and Thai editions have only a number in the file. */
  private static Meaning builtIn(int id) {
    if ((id >= 32 && id <= 35) || id == 75 || id == 76 || (id >= 78 && id <= 80)) {
      return Meaning.TIME;
    }
    return (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81)
        ? Meaning.DATE
        : Meaning.NUMBER;
  }

  private static String padded(BigDecimal number, @Nullable String format) {
    int zeros =
        format != null && format.matches("0+")
            ? format.length() - Math.max(1, number.precision() - number.scale())
            : 0;
    return (number.signum() < 0 ? "-" : "")
        + "0".repeat(Math.max(0, zeros))
        + number.abs().toPlainString();
  }

  private String moment(Duration stored, Meaning meaning, @Nullable Notation notation) {
    LocalTime clock = LocalTime.MIDNIGHT.plus(stored);
    // A format for times may hide a date, which is kept. Fewer days than a year's are a length of
    // time.
    if (meaning == Meaning.TIME && stored.toDays() <= Year.of(2000).length()) {
      return String.format(Locale.ROOT, "%02d", stored.toHours())
          + DateTimeFormatter.ISO_LOCAL_TIME.format(clock).substring(2);
    }
    LocalDate first =
        from1904
            ? LocalDate.of(1904, 1, 1)
            : LocalDate.of(
                1899, 12, !stored.isNegative() && stored.toDays() < DAY_THAT_NEVER_WAS ? 31 : 30);
    return written(first.atStartOfDay().plus(stored), meaning, notation);
  }

  private static String written(LocalDateTime time, Meaning meaning, @Nullable Notation notation) {
    LocalTime clock = time.toLocalTime();
    DatePattern pattern = notation == null ? null : DatePattern.of(notation);
    String iso =
        time.toLocalDate()
            + (meaning == Meaning.DATE && clock.equals(LocalTime.MIDNIGHT)
                ? ""
                : " " + DateTimeFormatter.ISO_LOCAL_TIME.format(clock));
    return pattern == null ? iso : pattern.write(time).orElse(iso);
  }
}
