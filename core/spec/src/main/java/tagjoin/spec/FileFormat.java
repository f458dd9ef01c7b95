package tagjoin.spec;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import tagjoin.common.message.EnumNames;

/** The formats of files, and what each can be used for. */
public enum FileFormat {
  CSV(Use.TABLE, Use.OUTPUT, Use.ONE_FILE, Use.SPREADSHEET),
  TSV(Use.ONE_FILE),
  PARQUET(Use.TABLE, Use.OUTPUT, Use.ONE_FILE),
  JSONL(Use.TABLE),
  XLSX(Use.TABLE, Use.ONE_FILE, Use.SPREADSHEET);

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

  @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
  private final Set<Use> uses;

  FileFormat(Use... uses) {
    this.uses = Set.of(uses);
  }

  /** Whether it is lines of values with a {@link #delimiter} between. */
  public boolean isDelimited() {
    return this == CSV || this == TSV;
  }

  public char delimiter() {
    return this == TSV ? '\t' : ',';
  }

  @Override
  public String toString() {
    return EnumNames.of(this);
  }
}
