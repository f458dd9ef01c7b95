package tagjoin.spec.yaml;

import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tagjoin.common.message.Phrases;
import tagjoin.spec.Control;
import tagjoin.spec.Figure;
import tagjoin.spec.Footer;
import tagjoin.spec.Location;

/** Reads a table's {@code footer} and its {@code control}, whose lines have {@link Figure}s. */
final class FigureLines {
  static final List<String> OF_CONTROL = List.of("path", "lines");

  private static final Pattern LIKE_A_FIGURE = Pattern.compile("\\{ *\\p{L}[^{}]*}");

  private FigureLines() {}

  static Footer footer(Setting setting) {
    if (setting.is("none")) {
      return new Footer(List.of());
    }
    setting.items().forEach(line -> check(line, Setting::nonEmptyText, false));
    return new Footer(setting.texts());
  }

  static Control control(Setting setting, Function<Setting, Location> locate, Params params) {
    Section control = setting.section(OF_CONTROL);
    Setting path = control.required("path");
    Setting lines = control.required("lines");
    if (lines.items().isEmpty()) {
      throw lines.wrong(
          "'lines' lists nothing. Give those that the control file has, as in lines:"
              + " [\"count={rows}\"].");
    }
    lines.items().forEach(line -> check(line, params::fill, true));
    Location location = locate.apply(path);
    if (location.isStandardInput()) {
      throw path.wrong("A control file cannot be the standard input. Give a file's path.");
    }
    return new Control(location, path.text(), lines.items().stream().map(params::fill).toList());
  }

  private static void check(Setting line, Function<Setting, String> text, boolean knowsBytes) {
    if (!line.isText()) {
      throw line.wrong(
          "A line of '%s' is text. Put it in quotes, as in %s: [\"{rows} rows\"].",
          line.name(), line.name());
    }
    for (Matcher braces = LIKE_A_FIGURE.matcher(text.apply(line)); braces.find(); ) {
      Matcher known = Figure.PATTERN.matcher(braces.group());
      if (!known.matches()
          || !Figure.of(known).makesSense()
          || (Figure.of(known).isOfBytes() && !knowsBytes)) {
        throw line.wrong(
            "%s means nothing in '%s'. Write {rows}, {rows+1}, {sum COLUMN}, %sor * for any text.",
            Phrases.quoted(braces.group()),
            line.name(),
            knowsBytes ? "{bytes}, {sha256}, {md5}, " : "");
      }
    }
  }
}
