package tagjoin.formats.csv;

import java.util.ArrayList;
import java.util.List;
import tagjoin.data.type.Column;
import tagjoin.formats.part.HiveStorage;
import tagjoin.formats.part.HiveText;
import tagjoin.spec.PartSettings;

/** How Hive 3 reads our CSV: every column as text, by its position. */
record CsvInHive(PartSettings settings, List<String> header) implements HiveStorage {
  @Override
  public List<String> obstacles() {
    List<String> obstacles = new ArrayList<>();
    if (!settings.nullText().isEmpty()) {
      obstacles.add(
          "Hive would read null_text as a value: remove null_text, or set format: parquet.");
    }
    if (settings.header() && header.stream().anyMatch(name -> name.matches("(?s).*[\\r\\n].*"))) {
      obstacles.add(
          "Hive would read the part of a column name after a line break as a row: set header:"
              + " false.");
    }
    return obstacles;
  }

  @Override
  public List<String> comments() {
    return List.of(
        "-- From CSV, Hive reads text: a null is '', and a value with a line break or NUL"
            + " corrupts its row.",
        "-- The output setting \"format: parquet\" has none of these limits.");
  }

  @Override
  public boolean readsByName() {
    return false;
  }

  @Override
  public String typeOf(Column column) {
    return "STRING";
  }

  /**
   * Hive's reader of quoted CSV always has an escape character. NUL is the least likely in a value.
   */
  @Override
  public List<String> storageClauses() {
    return List.of(
        "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'",
        "WITH SERDEPROPERTIES ('separatorChar' = %s, 'escapeChar' = %s)"
            .formatted(
                HiveText.literal(String.valueOf(settings.delimiter())), HiveText.literal("\0")),
        "STORED AS TEXTFILE");
  }

  @Override
  public List<String> properties() {
    return settings.header()
        ? List.of("TBLPROPERTIES ('skip.header.line.count' = '1')")
        : List.of();
  }
}
