package tagjoin.spec;

import static tagjoin.spec.Compression.BZIP2;
import static tagjoin.spec.Compression.GZIP;
import static tagjoin.spec.Compression.NONE;
import static tagjoin.spec.Compression.SNAPPY;
import static tagjoin.spec.Compression.ZSTD;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.EnumNames;

/**
 * The formats of files, and what each can be used for. A file gets the first that recognizes it.
 */
public enum FileFormat {
  CSV(
      Layout.DELIMITED,
      List.of(
          "columns",
          "delimiter",
          "quote",
          "escape",
          "encoding",
          "skip_lines",
          "skip_rows",
          "footer",
          "apostrophes"),
      new Parts(
          "CSV", List.of("delimiter", "header", "null_text"), List.of(NONE, GZIP, BZIP2, ZSTD)),
      Use.TABLE,
      Use.OUTPUT,
      Use.ONE_FILE,
      Use.SPREADSHEET),
  TSV(Layout.DELIMITED, List.of(), null, Use.ONE_FILE),
  PARQUET(
      Layout.COLUMNAR,
      List.of(),
      new Parts("Parquet", List.of("timestamps"), List.of(SNAPPY, NONE, GZIP, ZSTD)),
      Use.TABLE,
      Use.OUTPUT,
      Use.ONE_FILE),
  ORC(Layout.COLUMNAR, List.of("columns"), null, Use.TABLE),
  FIXED_WIDTH(Layout.OTHER, List.of("widths", "encoding", "skip_lines", "footer"), null, Use.TABLE),
  JSONL(Layout.OTHER, List.of("columns", "encoding", "footer"), null, Use.TABLE),
  XLSX(
      Layout.OTHER,
      List.of(
          "columns", "skip_lines", "skip_rows", "footer", "sheet", "merged_cells", "apostrophes"),
      null,
      Use.TABLE,
      Use.ONE_FILE,
      Use.SPREADSHEET),
  /** A data file of an Iceberg table, which only that table's snapshot makes sense of. */
  ICEBERG(Layout.COLUMNAR, List.of(), null);

  /**
   * What a job may say of an output in one format.
   *
   * @param settings those under {@code output} that are for this format
   * @param compressions the first is the default
   */
  public record Parts(String title, List<String> settings, List<Compression> compressions) {}

  private enum Layout {
    DELIMITED,
    COLUMNAR,
    OTHER
  }

  /** Where a user can name a format. */
  public enum Use {
    /** A table's {@code format}. */
    TABLE,
    /** The {@code format} of the output's parts. */
    OUTPUT,
    /** The result of {@code join} or {@code diff}. */
    ONE_FILE,
    /** The file of {@code show --to}. */
    SPREADSHEET;

    public List<FileFormat> formats() {
      return Arrays.stream(FileFormat.values())
          .filter(format -> format.uses.contains(this))
          .toList();
    }

    /** The format that a file's name ends in, if it has this use. */
    public Optional<FileFormat> formatOf(String fileName) {
      return formats().stream()
          .filter(format -> fileName.toLowerCase(Locale.ROOT).endsWith("." + format))
          .findFirst();
    }
  }

  private final Layout layout;

  @SuppressWarnings("ImmutableEnumChecker") // Nothing changes it.
  private final Set<Use> uses;

  @SuppressWarnings("ImmutableEnumChecker") // Its lists are immutable.
  private final @Nullable Parts parts;

  @SuppressWarnings("ImmutableEnumChecker") // The list is immutable.
  private final List<String> tableSettings;

  FileFormat(Layout layout, List<String> tableSettings, @Nullable Parts parts, Use... uses) {
    this.layout = layout;
    this.tableSettings = tableSettings;
    this.parts = parts;
    this.uses = Set.of(uses);
  }

  /**
   * Those of a table's settings that this format takes, besides the ones that every format does.
   */
  public List<String> tableSettings() {
    return tableSettings;
  }

  /** The format of the parts from which one file of this format is made. */
  public FileFormat madeFrom() {
    return uses.contains(Use.OUTPUT) ? this : CSV;
  }

  /** Only a format with {@link Use#OUTPUT} has these. */
  public Parts parts() {
    return Objects.requireNonNull(parts);
  }

  /** Whether it is lines of values with a {@link #delimiter} between. */
  public boolean isDelimited() {
    return layout == Layout.DELIMITED;
  }

  /** Whether it stores typed columns. Such a file has no text, and is split by rows, not bytes. */
  public boolean isColumnar() {
    return layout == Layout.COLUMNAR;
  }

  public char delimiter() {
    return this == TSV ? '\t' : ',';
  }

  @Override
  public String toString() {
    return EnumNames.of(this);
  }
}
