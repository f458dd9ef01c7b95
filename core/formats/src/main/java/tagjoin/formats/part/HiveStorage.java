package tagjoin.formats.part;

import java.util.List;
import tagjoin.data.type.Column;

/** What the DDL of a Hive 3 table must say for Hive to read the parts of one format. */
public interface HiveStorage {
  /** Why Hive would misread the parts, each with the setting that mends it. */
  List<String> obstacles();

  /** Comments to print above the statement. */
  default List<String> comments() {
    return List.of();
  }

  /** Whether Hive finds a column in a file by its name, and not by its position. */
  boolean readsByName();

  /** What follows the column's name in its definition. There must be no {@link #obstacles}. */
  String typeOf(Column column);

  /** The lines that end with {@code STORED AS}. */
  List<String> storageClauses();

  /** The lines that follow {@code LOCATION}. */
  default List<String> properties() {
    return List.of();
  }
}
