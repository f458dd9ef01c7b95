package tagjoin.validate.check;

import java.util.List;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.SettingChange;
import tagjoin.data.type.Column;
import tagjoin.data.type.NameIndex;
import tagjoin.spec.FileFormat;
import tagjoin.spec.OutputSpec;

/** Warns of what Hive or Spark would misread when the output is a partition of a table. */
public record ReaderWarnings(OutputSpec output) {
  /** Warns of each column that has the name of a partition in the output's path. */
  public List<Message> ofColumns(List<Column> columns) {
    NameIndex partitions =
        new NameIndex(output.iceberg() == null ? output.path().partitions() : List.of());
    return Column.names(columns).stream()
        .filter(name -> !partitions.find(name).isEmpty())
        .map(
            name ->
                Message.of(
                    "The output has a column '%s', and so does its path, as %s=…. Readers take the"
                        + " folder's value for every row. To keep the column's values, rename the"
                        + " column in 'select'.",
                    name, name))
        .toList();
  }

  /** Whether {@link #ofLineBreaks} applies. Looking for them takes time. */
  public boolean countsLineBreaks() {
    return output.parts().format().isDelimited() && !output.path().partitions().isEmpty();
  }

  public List<Message> ofLineBreaks(long rows) {
    return rows == 0
        ? List.of()
        : List.of(
            Message.of(
                "The output has a line break or NUL inside a value in %s. Hive misreads such a row"
                    + " of CSV, and Spark needs multiLine. If either reads this output, %s.",
                Phrases.count(rows, "row"),
                SettingChange.ofOutput("format", FileFormat.PARQUET).after("set")));
  }
}
