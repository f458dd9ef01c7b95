package tagjoin.spec.yaml;

import static java.util.stream.Collectors.joining;

import java.nio.charset.Charset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tagjoin.common.message.Phrases;
import tagjoin.data.type.NameIndex;
import tagjoin.spec.Amount;
import tagjoin.spec.Apostrophes;
import tagjoin.spec.Control;
import tagjoin.spec.CsvSettings;
import tagjoin.spec.Figure;
import tagjoin.spec.FileFormat;
import tagjoin.spec.Footer;
import tagjoin.spec.IcebergTable;
import tagjoin.spec.Location;
import tagjoin.spec.MergedCells;
import tagjoin.spec.TableSettings;
import tagjoin.spec.TableSpec;
import tagjoin.spec.Width;

/** Reads an entry of {@code tables}. */
final class TableSection {
  private static final List<String> OF_EVERY_FORMAT =
      List.of(
          "path",
          "iceberg",
          "partition",
          "format",
          "nulls",
          "types",
          "keep",
          "unique",
          "where",
          "keep_filtered",
          "checks",
          "control",
          "max_record_bytes",
          "max_columns");

  private static final List<String> OF_SOME_FORMATS =
      FileFormat.Use.TABLE.formats().stream()
          .flatMap(format -> format.tableSettings().stream())
          .distinct()
          .toList();

  static final List<String> SETTINGS =
      Stream.concat(OF_EVERY_FORMAT.stream(), OF_SOME_FORMATS.stream()).toList();

  /** A table's name is also a folder's name and the start of a column's. */
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_ -]{0,99}");

  /** An ASCII character as Hive and Spark write it, in octal or hexadecimal. */
  private static final Pattern CHARACTER_CODE =
      Pattern.compile("\\\\(?:([01][0-7]{2})|(?:x|u00)([0-7]\\p{XDigit}))");

  private TableSection() {}

  static TableSpec read(
      Setting entry, Function<Setting, Location> locate, Params params, boolean isListed) {
    if (!NAME.matcher(entry.name()).matches()) {
      throw entry.wrong(
          "%s cannot name a table. Use letters, digits, spaces, '_' and '-'.",
          Phrases.quoted(entry.name()));
    }
    Section table = entry.section(SETTINGS);
    FileFormat format =
        table
            .optional("format")
            .map(s -> s.choice(FileFormat.Use.TABLE.formats()))
            .orElse(table.has("widths") ? FileFormat.FIXED_WIDTH : null);
    if (format != null) {
      table.refuse(
          OF_SOME_FORMATS.stream().filter(name -> !format.tableSettings().contains(name)).toList(),
          "has no meaning for format: " + format);
    }
    if (!table.has("where")) {
      table.refuse(List.of("keep_filtered"), "has no effect without 'where'");
    }
    if (isListed) {
      table.refuse(List.of("keep_filtered"), "is not for a table of listed pairs");
    }
    IcebergTable iceberg = IcebergSettings.table(table, params::fill);
    List<Setting> paths = iceberg == null ? table.required("path").items() : List.of();
    if (iceberg != null) {
      table.refuse(
          Stream.concat(Stream.of("format", "control"), OF_SOME_FORMATS.stream()).toList(),
          "has no meaning for an Iceberg table");
    } else if (paths.isEmpty()) {
      throw table.wrong("path", "'path' is empty. Give a file, folder or glob, or a list of them.");
    }

    List<Amount> amounts = table.read("types", AmountSettings::read, List.of());
    Footer footer = table.read("footer", FigureLines::footer);
    Control control = table.read("control", s -> FigureLines.control(s, locate, params));
    refuseSumsOfNewColumns(table, "footer", footer == null ? List.of() : footer.lines(), amounts);
    refuseSumsOfNewColumns(
        table, "control", control == null ? List.of() : control.lines(), amounts);
    Map<String, Integer> implied = table.read("types", TypesSection::impliedDecimals, Map.of());
    return new TableSpec(
        entry.name(),
        paths.stream().map(locate).toList(),
        iceberg,
        iceberg == null
            ? paths.stream().map(Setting::text).collect(joining("\n"))
            : String.valueOf(IcebergSettings.table(table, Setting::text)),
        new TableSettings(
            format,
            table.read("columns", TableSection::columns, List.of()),
            table.read("nulls", Setting::texts, List.of()),
            table.read("types", TypesSection::read, Map.of()),
            amounts.isEmpty() ? null : amounts,
            csv(table),
            table.read("sheet", Setting::nonEmptyText),
            footer,
            table.read("merged_cells", s -> s.choice(MergedCells.class)),
            table.read("apostrophes", s -> s.choice(Apostrophes.class)),
            format == FileFormat.FIXED_WIDTH ? widths(table.required("widths")) : null,
            implied.isEmpty() ? null : implied,
            control),
        table.read("keep", TableSection::keep),
        table.read("unique", UniqueSection::read),
        table.read("where", where -> WhereSection.read(where, params)),
        table.read("where", where -> WhereSection.withoutParams(where, params), List.of()),
        table.read("keep_filtered", Setting::flag, false) ? true : null,
        ChecksSection.ofTable(table, isListed),
        entry.place());
  }

  private static void refuseSumsOfNewColumns(
      Section table, String setting, List<String> lines, List<Amount> amounts) {
    for (Amount amount : amounts) {
      if (amount.isNewColumn()
          && !new NameIndex(Figure.summedIn(lines)).find(amount.name()).isEmpty()) {
        throw table
            .required(setting)
            .wrong(
                "'%s' sums the files' own columns, and 'types' makes '%s' from others. Name one of"
                    + " those: %s.",
                setting, amount.name(), Phrases.some(amount.terms().toList()));
      }
    }
  }

  private static List<Width> widths(Setting widths) {
    if (widths.entries().isEmpty()) {
      throw widths.wrong(
          "'widths' lists nothing. Give each column's characters, as in {account: 10, name: 20}.");
    }
    return widths.entries().values().stream()
        .map(width -> new Width(width.name(), (int) width.wholeNumber(1, 100_000)))
        .toList();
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
        throw column.wrong("Column '%s' is listed twice. Rename one.", column.text());
      }
    }
    return List.copyOf(seen);
  }

  private static TableSpec.Keep keep(Setting setting) {
    boolean all = setting.is("all");
    return new TableSpec.Keep(all, all ? List.of() : setting.texts());
  }

  private static CsvSettings csv(Section table) {
    String delimiter = table.read("delimiter", TableSection::delimiter);
    String quote = table.read("quote", s -> mark(s, "one ASCII punctuation mark, or none"), "\"");
    // An escape equal to the quote is the doubled quote, which is always understood.
    String escape =
        table.optional("escape").map(TableSection::escape).filter(e -> !e.equals(quote)).orElse("");
    if (escape.equals(CsvSettings.SPARK_ESCAPE) && quote.isEmpty()) {
      throw table.wrong(
          "escape",
          "escape: '\\' applies only inside quotes, and the table has quote: none. For a backslash"
              + " that escapes separators and line ends, as in MySQL and Hive, use escape: mysql.");
    }
    if (delimiter != null
        && Stream.of(quote, escape.replace(CsvSettings.MYSQL_ESCAPE, "\\"))
            .anyMatch(m -> !m.isEmpty() && delimiter.contains(m))) {
      throw table.wrong("delimiter", "'delimiter' cannot hold the quote or the escape.");
    }
    return new CsvSettings(
        delimiter,
        quote,
        escape.isEmpty() ? null : escape,
        table.read("encoding", TableSection::encoding),
        table.read("skip_lines", s -> (int) s.wholeNumber(0, 1_000_000)),
        table.read("skip_rows", Setting::texts, List.of()),
        table.read(
            "max_record_bytes", s -> (int) s.wholeNumber(1, 1 << 28), CsvSettings.MAX_RECORD_BYTES),
        table.read("max_columns", s -> (int) s.wholeNumber(1, 1_000_000), CsvSettings.MAX_COLUMNS),
        table.optional("skip_rows").filter(s -> s.items().isEmpty()).map(s -> true).orElse(null));
  }

  private static String escape(Setting setting) {
    return setting.text().equalsIgnoreCase(CsvSettings.MYSQL_ESCAPE)
        ? CsvSettings.MYSQL_ESCAPE
        : mark(setting, "'\\' as in Spark, mysql, another ASCII punctuation mark, or none");
  }

  private static String mark(Setting setting, String wanted) {
    return setting.is("none") ? "" : setting.checked(wanted, text -> text.matches("\\p{Punct}?"));
  }

  private static String encoding(Setting setting) {
    try {
      return Charset.forName(setting.nonEmptyText()).name();
    } catch (IllegalArgumentException unknown) {
      throw setting.wrong(
          "%s is not a known encoding. %s",
          Phrases.quoted(setting.text()),
          Phrases.didYouMean(setting.text(), Charset.availableCharsets().keySet()));
    }
  }
}
