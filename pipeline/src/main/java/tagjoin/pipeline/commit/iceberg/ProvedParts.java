package tagjoin.pipeline.commit.iceberg;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.column.BatchRows;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.data.type.Column;
import tagjoin.formats.parquet.read.ParquetBatches;
import tagjoin.formats.parquet.read.ParquetBatches.ColumnRead;
import tagjoin.formats.parquet.read.ParquetBatches.Rows;
import tagjoin.formats.parquet.read.ParquetFile;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.storage.StoredFile;

/** The parts that a run has proved, where they lie in its work folder. */
record ProvedParts(WorkFolder work, List<StoredFile> files, OutputColumns outputColumns) {
  /**
   * Throws if a row disagrees with the partition, or lacks a value that the table requires. It
   * reads only those columns.
   */
  void checkValues(Schema schema) throws IOException {
    for (int position = 0; position < outputColumns.columns().size(); position++) {
      Column column = outputColumns.columns().get(position);
      Types.NestedField field = requireNonNull(OutputColumns.fieldOf(column, schema));
      String value = outputColumns.output().partition().get(field.name());
      if (value != null) {
        Row wanted = Row.of(List.of(value));
        read(
            position,
            row -> {
              if (!row.hasTheBytesOf(wanted)) {
                throw TagjoinException.unfitData(
                    "The output has %s in %s, and 'partition' gives %s for that column. The"
                        + " table was left as it is. Take such rows out with 'where', or rename"
                        + " the column in 'select'.",
                    isNull(row) ? Message.of("a null") : Message.values(row.values()),
                    Message.name(column.name()),
                    Phrases.quoted(value));
              }
            });
      } else if (field.isRequired()) {
        read(
            position,
            row -> {
              if (isNull(row)) {
                throw TagjoinException.unfitData(
                    "The output has a null in %s, where %s requires a value. The table was left"
                        + " as it is. Take such rows out, or let the table's column be null.",
                    Message.name(column.name()), outputColumns.output().name());
              }
            });
      }
    }
  }

  private static boolean isNull(Row oneField) {
    return oneField.length() == 1;
  }

  /** Hands over one column of every row, as text. */
  private void read(int position, RowSink rows) throws IOException {
    for (StoredFile part : files) {
      try (ParquetFile file = open(part)) {
        new ParquetBatches(
                file,
                List.of(new ColumnRead(position, file.columns().get(position).type(), false)),
                new Rows(0, file.rows(), 0),
                false)
            .readInto(new BatchRows(Block.rowsTo(rows)));
      }
    }
  }

  ParquetFile open(StoredFile part) throws IOException {
    return new ParquetFile(work.fs(), part.in(work.path()));
  }
}
