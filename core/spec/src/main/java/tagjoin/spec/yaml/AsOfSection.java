package tagjoin.spec.yaml;

import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tagjoin.spec.AsOf;

/** Reads a join's {@code as_of}. */
final class AsOfSection {
  private static final List<String> ENDS = List.of("before", "through", "within");
  static final List<String> SETTINGS =
      Stream.concat(Stream.of("left", "from"), ENDS.stream()).toList();

  private static final Pattern WITHIN =
      Pattern.compile("(\\d{1,9}) ?(day|hour|minute|second)s?|\\d{1,38}(?:\\.\\d{1,38})?");

  private static final String WITHIN_WANTED =
      "whole days, hours, minutes or seconds, as in 4 days, or a number";

  private AsOfSection() {}

  static AsOf read(Setting entry) {
    Section asOf = entry.section(SETTINGS);
    List<String> ends = ENDS.stream().filter(asOf::has).toList();
    if (ends.size() > 1) {
      asOf.refuse(
          ends.subList(1, ends.size()),
          "cannot go with '" + ends.get(0) + "', since a row has one end");
    }
    return new AsOf(
        asOf.required("left").nonEmptyText(),
        asOf.required("from").nonEmptyText(),
        asOf.read("before", Setting::nonEmptyText),
        asOf.read("through", Setting::nonEmptyText),
        asOf.read("within", s -> s.parsed(WITHIN_WANTED, AsOfSection::within)),
        entry.place());
  }

  private static Optional<AsOf.Within> within(String text) {
    Matcher within = WITHIN.matcher(text.toLowerCase(Locale.ROOT));
    if (!within.matches()) {
      return Optional.empty();
    }
    return Optional.of(
        within.group(2) == null
            ? new AsOf.Within(new BigDecimal(text), null)
            : new AsOf.Within(
                new BigDecimal(within.group(1)),
                ChronoUnit.valueOf(within.group(2).toUpperCase(Locale.ROOT) + "S")));
  }
}
