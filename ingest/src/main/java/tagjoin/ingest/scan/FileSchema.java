package tagjoin.ingest.scan;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.data.type.ColumnType;

/**
 * What a format inferred about one file by sniffing it.
 *
 * @param layout what else the format needs to read the file, as a record of its own. Files that are
 *     alike should have equal ones
 * @param description the format and layout in words, for the report
 * @param textBytes about how large its rows are as CSV
 * @param firstRows the lines in which {@code plan} shows them; none unless the job could cut them
 *     wrongly
 */
public record FileSchema(
    List<FileColumn> columns,
    Set<Trait> traits,
    Object layout,
    RecordRange range,
    String description,
    long textBytes,
    List<Message> warnings,
    List<String> firstRows) {
  public FileSchema(
      List<FileColumn> columns,
      Set<Trait> traits,
      Object layout,
      RecordRange range,
      String description,
      long textBytes,
      List<Message> warnings) {
    this(columns, traits, layout, range, description, textBytes, warnings, List.of());
  }

  public FileSchema withColumns(List<FileColumn> others) {
    return new FileSchema(
        others, traits, layout, range, description, textBytes, warnings, firstRows);
  }

  /** About how much larger a compressed file's text is. */
  public static final int PACKED_RATIO = 4;

  /** What sets a format's records apart from CSV's. */
  public enum Trait {
    /** An empty string is not null. */
    EMPTY_STRINGS,
    /** It may hold numbers as such, which are read with a point whatever its text has. */
    STORED_NUMBERS,
    /** A column that the file lacks is null. */
    OPTIONAL_COLUMNS,
    /** Some of its columns are the fields of a struct, such as "address.zip". */
    STRUCTS,

    /** The table's footer is not expected, since tagjoin wrote the file. */
    NO_FOOTER
  }

  /**
   * A column of the file.
   *
   * @param allNull whether it is known to have no value, so that its type says nothing
   * @param memory the heap that reading it takes, if that depends on the file
   * @param clock the zone that the file gives for its times, if any; "Z" is UTC
   * @param mayBeAStruct whether the first records have only null or an empty object there
   */
  public record FileColumn(
      String name,
      ColumnType type,
      boolean allNull,
      long memory,
      @Nullable String clock,
      boolean mayBeAStruct) {
    /** A column of a file that stores its types. */
    public FileColumn(
        String name, ColumnType type, boolean allNull, long memory, @Nullable String clock) {
      this(name, type, allNull, memory, clock, false);
    }

    /** A column of which only the name and the type are known. */
    public static FileColumn of(String name, ColumnType type) {
      return new FileColumn(name, type, false, 0, null);
    }

    public static FileColumn string(String name) {
      return of(name, ColumnType.STRING);
    }
  }
}
