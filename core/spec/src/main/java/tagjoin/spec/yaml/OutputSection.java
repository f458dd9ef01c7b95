package tagjoin.spec.yaml;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tagjoin.common.message.Phrases;
import tagjoin.spec.Compression;
import tagjoin.spec.FileFormat;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.OutputSpec;
import tagjoin.spec.OutputSpec.Selection;
import tagjoin.spec.PartSettings;
import tagjoin.spec.Timestamps;

/** Reads {@code output}. */
final class OutputSection {
  static final List<String> SETTINGS =
      List.of(
          "path",
          "iceberg",
          "partition",
          "work",
          "select",
          "skip_same",
          "format",
          "compression",
          "delimiter",
          "header",
          "null_text",
          "timestamps");
  static final List<String> SELECTION = List.of("column", "as");

  private static final Pattern RENAMED = Pattern.compile("(.+) (?:as|AS) (.+)");

  private OutputSection() {}

  static OutputSpec read(Section output, OutputPlace place, JoinSpec last) {
    if (last.compare() == null) {
      output.refuse(List.of("skip_same"), "has no effect unless the last join has 'compare'");
    }
    List<Setting> select = output.read("select", Setting::items, List.of());
    if (output.has("select") && select.isEmpty()) {
      throw output.wrong(
          "select", "'select' is empty. List columns, or remove it to get them all.");
    }
    return new OutputSpec(
        place.path(),
        select.stream().map(OutputSection::selection).toList(),
        output.read("skip_same", Setting::flag, false) ? true : null,
        parts(output, output.has("iceberg")),
        place.iceberg(),
        place.work(),
        output.whole().place());
  }

  private static Selection selection(Setting item) {
    if (!item.isText()) {
      Section longForm = item.section(SELECTION);
      String as = longForm.read("as", Setting::nonEmptyText);
      return new Selection(longForm.required("column").text(), as, item.place());
    }
    Matcher renamed = RENAMED.matcher(item.nonEmptyText().strip());
    return renamed.matches()
        ? new Selection(renamed.group(1).strip(), renamed.group(2).strip(), item.place())
        : new Selection(item.text(), null, item.place());
  }

  private static PartSettings parts(Section output, boolean isIceberg) {
    if (isIceberg) {
      output.refuse(
          List.of("timestamps"), "does not go with 'iceberg', which stores them in microseconds");
    }
    List<FileFormat> formats =
        isIceberg ? List.of(FileFormat.PARQUET) : FileFormat.Use.OUTPUT.formats();
    FileFormat format = output.read("format", s -> s.choice(formats), formats.get(0));

    FileFormat.Parts own = format.parts();
    for (FileFormat other : FileFormat.Use.OUTPUT.formats()) {
      output.refuse(
          other.parts().settings().stream().filter(name -> !own.settings().contains(name)).toList(),
          "is for " + other.parts().title() + ", not " + own.title());
    }
    Compression compression =
        output.read("compression", s -> s.choice(Compression.class), own.compressions().get(0));
    if (!own.compressions().contains(compression)) {
      throw output.wrong(
          "compression", compression + " does not go with " + format + ". Use gzip or zstd.");
    }
    char delimiter = output.read("delimiter", OutputSection::delimiter, ',');
    String nullText = output.read("null_text", Setting::text, "");
    if (nullText.chars().anyMatch(c -> c == delimiter || c == '"' || c == '\n' || c == '\r')) {
      throw output.wrong(
          "null_text", "'null_text' cannot hold the delimiter, a quote or a line end.");
    }
    return new PartSettings(
        format,
        compression,
        delimiter,
        output.read("header", Setting::flag, true),
        nullText,
        isIceberg
            ? Timestamps.MICROS
            : output.read("timestamps", s -> s.choice(List.of(Timestamps.INT96))));
  }

  private static char delimiter(Setting setting) {
    String text = TableSection.delimiter(setting);
    if (text.length() > 1 || text.charAt(0) > '~' || text.equals("\"")) {
      throw setting.wrong(
          "The output's 'delimiter' is tab or one ASCII character other than the quote, not %s.",
          Phrases.quoted(text));
    }
    return text.charAt(0);
  }
}
