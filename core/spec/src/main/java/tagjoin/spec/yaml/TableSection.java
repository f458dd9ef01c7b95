package tagjoin.spec.yaml;

import java.nio.charset.Charset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tagjoin.common.message.Phrases;
import tagjoin.spec.Apostrophes;
import tagjoin.spec.CsvSettings;
import tagjoin.spec.FileFormat;
import tagjoin.spec.Footer;
import tagjoin.spec.Location;
import tagjoin.spec.MergedCells;
import tagjoin.spec.TableSettings;
import tagjoin.spec.TableSpec;

/** Reads an entry of {@code tables}. */
final class TableSection {
  private static final List<String> OF_SOME_FORMATS =
      List.of(
          "columns",
          "delimiter",
          "quote",
          "escape",
          "encoding",
          "skip_lines",
          "skip_rows",
          "footer",
          "sheet",
          "merged_cells",
          "apostrophes");
  static final List<String> SETTINGS =
      Stream.concat(
              Stream.of(
                  "path",
                  "format",
                  "nulls",
                  "types",
                  "keep",
                  "unique",
                  "where",
                  "checks",
                  "max_record_bytes",
                  "max_columns"),
              OF_SOME_FORMATS.stream())
          .toList();

  /** A table's name is also a folder's name and the start of a column's. */
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_ -]{0,99}");

  /** An ASCII character as Hive and Spark write it, in octal or hexadecimal. */
  private static final Pattern CHARACTER_CODE =
      Pattern.compile("\\\\(?:([01][0-7]{2})|(?:x|u00)([0-7]\\p{XDigit}))");

  private static final Pattern LIKE_A_PLACEHOLDER = Pattern.compile("\\{ *\\p{L}[^{}]*}");

  private TableSection() {}

  static TableSpec read(Setting entry, Function<Setting, Location> locate, Params params) {
    if (!NAME.matcher(entry.name()).matches()) {
      throw entry.wrong(
          Phrases.quoted(entry.name())
              + " cannot name a table. Use letters, digits, spaces, '_' and '-'.");
    }
    Section table = entry.section(SETTINGS);
    FileFormat format =
        table.optional("format").map(s -> s.choice(FileFormat.Use.TABLE.formats())).orElse(null);
    if (format != null) {
      refuseOthers(table, format);
    }
    Setting path = table.required("path");
    if (path.items().isEmpty()) {
      throw path.wrong("'path' is empty. Give a file, folder or glob, or a list of them.");
    }
    return new TableSpec(
        entry.name(),
        path.items().stream().map(locate).toList(),
        String.join("\n", path.texts()),
        new TableSettings(
            format,
            table.optional("columns").map(TableSection::columns).orElse(List.of()),
            table.optional("nulls").map(Setting::texts).orElse(List.of()),
            table.optional("types").map(TypesSection::read).orElse(Map.of()),
            csv(table),
            table.optional("sheet").map(Setting::nonEmptyText).orElse(null),
            table.optional("footer").map(TableSection::footer).orElse(null),
            table.optional("merged_cells").map(s -> s.choice(MergedCells.class)).orElse(null),
            table.optional("apostrophes").map(s -> s.choice(Apostrophes.class)).orElse(null)),
        table.optional("keep").map(TableSection::keep).orElse(null),
        table.optional("unique").map(UniqueSection::read).orElse(null),
        table.optional("where").map(where -> WhereSection.read(where, params)).orElse(null),
        ChecksSection.ofTable(table),
        entry.place());
  }

  /**
   * Reads a delimiter. It accepts character codes such as {@code \001}, because YAML can write a
   * control character only in double quotes.
   */
  static String delimiter(Setting setting) {
    String text = setting.nonEmptyText();
    Matcher code = CHARACTER_CODE.matcher(text);
    if (code.matches()) {
      boolean octal = code.group(1) != null;
      text = Character.toString(Integer.parseInt(code.group(octal ? 1 : 2), octal ? 8 : 16));
    }
    if (text.contains("\n") || text.contains("\r")) {
      throw setting.wrong("'delimiter' cannot hold a line end.");
    }
    return text.equals("tab") || text.equals("\\t") ? "\t" : text;
  }

  private static List<String> columns(Setting setting) {
    Set<String> seen = new LinkedHashSet<>();
    for (Setting column : setting.items()) {
      if (!seen.add(column.nonEmptyText())) {
        throw column.wrong("Column '" + column.text() + "' is listed twice. Rename one.");
      }
    }
    return List.copyOf(seen);
  }

  private static TableSpec.Keep keep(Setting setting) {
    boolean all = setting.isText() && setting.text().equals("all");
    return new TableSpec.Keep(all, all ? List.of() : setting.texts());
  }

  private static Footer footer(Setting setting) {
    if (setting.isText() && setting.text().equals("none")) {
      return new Footer(List.of());
    }
    for (Setting line : setting.items()) {
      if (!line.isText()) {
        throw line.wrong(
            "A line of 'footer' is text. Put it in quotes, as in footer: [\"{rows} rows\"].");
      }
      Matcher typo =
          LIKE_A_PLACEHOLDER.matcher(Footer.FIGURE.matcher(line.nonEmptyText()).replaceAll(""));
      if (typo.find()) {
        throw line.wrong(
            Phrases.quoted(typo.group())
                + " means nothing in 'footer'. Write {rows}, {rows+1}, {sum COLUMN}, or * for any"
                + " text.");
      }
    }
    return new Footer(setting.texts());
  }

  /** Refuses the settings that the table's format would ignore. */
  private static void refuseOthers(Section table, FileFormat format) {
    List<String> own =
        switch (format) {
          case CSV, TSV ->
              List.of(
                  "columns",
                  "delimiter",
                  "quote",
                  "escape",
                  "encoding",
                  "skip_lines",
                  "skip_rows",
                  "footer",
                  "apostrophes");
          case XLSX ->
              List.of(
                  "columns",
                  "skip_lines",
                  "skip_rows",
                  "footer",
                  "sheet",
                  "merged_cells",
                  "apostrophes");
          case JSONL -> List.of("columns", "encoding", "footer");
          case PARQUET -> List.of();
        };
    table.refuse(
        OF_SOME_FORMATS.stream().filter(name -> !own.contains(name)).toList(),
        "has no meaning for format: " + format);
  }

  private static CsvSettings csv(Section table) {
    String delimiter = table.optional("delimiter").map(TableSection::delimiter).orElse(null);
    String quote =
        table
            .optional("quote")
            .map(s -> mark(s, "one ASCII punctuation mark, or none"))
            .orElse("\"");
    // An escape equal to the quote is the doubled quote, which is always understood.
    Optional<Setting> declared = table.optional("escape");
    String escape = declared.map(TableSection::escape).filter(e -> !e.equals(quote)).orElse("");
    if (escape.equals(CsvSettings.SPARK_ESCAPE) && quote.isEmpty()) {
      throw declared
          .orElseThrow()
          .wrong(
              "escape: '\\' counts only inside quotes, and the table has quote: none. For a"
                  + " backslash that escapes separators and line ends, as in MySQL and Hive, use"
                  + " escape: mysql.");
    }
    if (delimiter != null
        && Stream.of(quote, escape.replace(CsvSettings.MYSQL_ESCAPE, "\\"))
            .anyMatch(m -> !m.isEmpty() && delimiter.contains(m))) {
      throw table.required("delimiter").wrong("'delimiter' cannot hold the quote or the escape.");
    }
    return new CsvSettings(
        delimiter,
        quote,
        escape.isEmpty() ? null : escape,
        table.optional("encoding").map(TableSection::encoding).orElse(null),
        table.optional("skip_lines").map(s -> (int) s.wholeNumber(0, 1_000_000)).orElse(null),
        table.optional("skip_rows").map(Setting::texts).orElse(List.of()),
        table
            .optional("max_record_bytes")
            .map(s -> (int) s.wholeNumber(1, 1 << 28))
            .orElse(CsvSettings.MAX_RECORD_BYTES),
        table
            .optional("max_columns")
            .map(s -> (int) s.wholeNumber(1, 1_000_000))
            .orElse(CsvSettings.MAX_COLUMNS),
        table.optional("skip_rows").filter(s -> s.items().isEmpty()).map(s -> true).orElse(null));
  }

  private static String escape(Setting setting) {
    return setting.text().equalsIgnoreCase(CsvSettings.MYSQL_ESCAPE)
        ? CsvSettings.MYSQL_ESCAPE
        : mark(setting, "'\\' as in Spark, mysql, another ASCII punctuation mark, or none");
  }

  private static String mark(Setting setting, String wanted) {
    return setting.parsed(
        wanted,
        text ->
            Optional.of(text.equals("none") ? "" : text)
                .filter(mark -> mark.matches("\\p{Punct}?")));
  }

  private static String encoding(Setting setting) {
    try {
      return Charset.forName(setting.nonEmptyText()).name();
    } catch (IllegalArgumentException unknown) {
      throw setting.wrong(
          Phrases.quoted(setting.text())
              + " is not a known encoding. "
              + Phrases.didYouMean(setting.text(), Charset.availableCharsets().keySet()));
    }
  }
}
