package tagjoin.data.text;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * The time zones that a timestamp column declares. No zone is guessed from its abbreviation: BST is
 * used in Britain, in Bangladesh and on Bougainville.
 *
 * @param zone whose clock a time without an offset is on; null if that is UTC
 * @param abbreviations the offset or region that each stands for, as in BST: "+01:00"
 */
public record TimeZones(@Nullable String zone, Map<String, String> abbreviations) {
  public static final TimeZones NONE = new TimeZones(null, Map.of());

  private static final Pattern ABBREVIATION = Pattern.compile("(?!UTC$|GMT$|UT$)[A-Z]{2,5}");

  public TimeZones {
    abbreviations = Collections.unmodifiableMap(new TreeMap<>(abbreviations));
  }

  /**
   * Parses a region such as Europe/Paris, an offset, UTC or GMT. It refuses abbreviations such as
   * CET, though Java knows some.
   */
  public static Optional<ZoneId> parse(String name) {
    try {
      return Optional.of(ZoneId.of(name)).filter(zone -> !isAnAbbreviation(zone.getId()));
    } catch (DateTimeException unknown) {
      return Optional.empty();
    }
  }

  static boolean isAnAbbreviation(String name) {
    return ABBREVIATION.matcher(name).matches();
  }

  /** The offset that a zone's clocks have at a time; null if they skip it or show it twice. */
  public static @Nullable ZoneOffset offsetAt(LocalDateTime time, ZoneId zone) {
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(time);
    return offsets.size() == 1 ? offsets.get(0) : null;
  }

  public ZoneId clock() {
    return zone == null ? ZoneOffset.UTC : ZoneId.of(zone);
  }

  /** Replaces a declared abbreviation with its meaning: "12:00 BST" becomes "12:00 +01:00". */
  public String spellOut(String text) {
    for (Map.Entry<String, String> declared : abbreviations.entrySet()) {
      int start = Strings.CI.lastIndexOf(text, declared.getKey());
      int end = start + declared.getKey().length();
      if (start >= 0 && !isPartOfAName(text, start - 1) && !isPartOfAName(text, end)) {
        return text.substring(0, start) + declared.getValue() + text.substring(end);
      }
    }
    return text;
  }

  private static boolean isPartOfAName(String text, int at) {
    return at >= 0
        && at < text.length()
        && (Character.isLetter(text.charAt(at)) || text.charAt(at) == '/');
  }
}
