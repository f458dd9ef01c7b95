package tagjoin.core.parquet;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;
import tagjoin.core.message.Message;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.row.Fields;
import tagjoin.core.row.Row;
import tagjoin.core.type.Column;
import tagjoin.core.type.ColumnType;
import tagjoin.core.type.Values;

/** Hands the fields of a row to Parquet's writer. */
final class RowWriteSupport extends WriteSupport<Row> {
  private final List<Column> columns;
  private final MessageType schema;
  private @Nullable RecordConsumer consumer;

  RowWriteSupport(List<Column> columns) {
    this.columns = columns;
    this.schema = ParquetTypes.schemaOf(columns);
  }

  @Override
  public WriteContext init(Configuration conf) {
    return new WriteContext(schema, WriterTimes.notesFor(columns));
  }

  @Override
  public void prepareForWrite(RecordConsumer consumer) {
    this.consumer = consumer;
  }

  @Override
  public void write(Row row) {
    RecordConsumer out = requireNonNull(consumer);
    out.startMessage();
    for (int column = 0, at = row.start(); column < columns.size(); column++) {
      int end = Fields.endOf(row.bytes(), at);
      if (end > at) {
        out.startField(columns.get(column).name(), column);
        writeValue(column, row.bytes(), at, end, out);
        out.endField(columns.get(column).name(), column);
      }
      at = end + 1;
    }
    out.endMessage();
  }

  private void writeValue(int column, byte[] bytes, int start, int end, RecordConsumer out) {
    ColumnType type = columns.get(column).type();
    if (type.isText()) {
      out.addBinary(
          Binary.fromReusedByteArray(bytes, start, bytes[start] == Fields.EMPTY ? 0 : end - start));
    } else {
      String text = requireNonNull(Fields.value(bytes, start, end));
      Object value = Values.parse(type, text);
      // Ingest lets in only values that fit, but some types reach millions of years past others.
      if (value == null) {
        throw TagjoinException.unfitData(
            "Column '%s' is stored as %s, which cannot hold %s. If it is a merged key, select each"
                + " table's own, as in TABLE.%s. Otherwise write CSV.",
            columns.get(column).name(), type, Message.value(text), columns.get(column).name());
      }
      ParquetValues.write(value, schema.getType(column).asPrimitiveType(), out);
    }
  }
}
