package tagjoin.cli;

import static java.util.stream.Collectors.joining;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.types.Types;

/** Iceberg tables in a SQLite catalog, which a test writes and reads with Iceberg's own library. */
final class Lake implements Closeable {
  static final String CATALOG =
      "catalog: {type: jdbc, uri: 'jdbc:sqlite:catalog.db', warehouse: lake}";

  private final Catalog catalog;

  Lake(java.nio.file.Path folder) {
    catalog =
        CatalogUtil.buildIcebergCatalog(
            "default",
            Map.of(
                "type",
                "jdbc",
                "uri",
                "jdbc:sqlite:" + folder.resolve("catalog.db"),
                "warehouse",
                "file:" + folder.resolve("lake")),
            new Configuration());
  }

  /** Makes the table s.t. */
  Table create(Schema schema, PartitionSpec spec, String... properties) {
    Catalog.TableBuilder table =
        catalog.buildTable(TableIdentifier.parse("s.t"), schema).withPartitionSpec(spec);
    for (int i = 0; i < properties.length; i += 2) {
      table.withProperty(properties[i], properties[i + 1]);
    }
    return table.create();
  }

  Table table() {
    return catalog.loadTable(TableIdentifier.parse("s.t"));
  }

  static Record row(Types.StructType type, Object... values) {
    Record record = GenericRecord.create(type);
    IntStream.range(0, values.length).forEach(i -> record.set(i, values[i]));
    return record;
  }

  static Record row(Table table, Object... values) {
    return row(table.schema().asStruct(), values);
  }

  private static EncryptedOutputFile newFile(Table table, FileFormat format) {
    return OutputFileFactory.builderFor(table, 1, 1).format(format).build().newOutputFile();
  }

  /** The rows must all lie in one partition. */
  static DataFile write(Table table, FileFormat format, List<Record> rows) throws IOException {
    PartitionKey partition = new PartitionKey(table.spec(), table.schema());
    partition.partition(new InternalRecordWrapper(table.schema().asStruct()).wrap(rows.get(0)));
    DataWriter<Record> writer =
        new GenericFileWriterFactory.Builder(table)
            .dataFileFormat(format)
            .build()
            .newDataWriter(newFile(table, format), table.spec(), partition);
    try (writer) {
      writer.write(rows);
    }
    return writer.toDataFile();
  }

  static DataFile append(Table table, FileFormat format, Record... rows) throws IOException {
    DataFile file = write(table, format, List.of(rows));
    table.newAppend().appendFile(file).commit();
    return file;
  }

  /** As PUFFIN, it is a deletion vector. */
  static DeleteFile deleteAt(Table table, FileFormat format, DataFile file, long... positions)
      throws IOException {
    DeleteFile deletes;
    if (format == FileFormat.PUFFIN) {
      BaseDVFileWriter writer =
          new BaseDVFileWriter(
              OutputFileFactory.builderFor(table, 1, 1).format(format).build(), path -> null);
      Arrays.stream(positions)
          .forEach(
              position -> writer.delete(file.location(), position, table.spec(), file.partition()));
      writer.close();
      deletes = writer.result().deleteFiles().get(0);
    } else {
      PositionDeleteWriter<Record> writer =
          new GenericFileWriterFactory.Builder(table)
              .deleteFileFormat(format)
              .build()
              .newPositionDeleteWriter(newFile(table, format), table.spec(), file.partition());
      Arrays.stream(positions)
          .forEach(
              position ->
                  writer.write(PositionDelete.<Record>create().set(file.location(), position)));
      writer.close();
      deletes = writer.toDeleteFile();
    }
    table.newRowDelta().addDeletes(deletes).commit();
    return deletes;
  }

  /** For a table without partitions. */
  static void deleteWhere(Table table, FileFormat format, String column, Object... values)
      throws IOException {
    Schema by = table.schema().select(column);
    EqualityDeleteWriter<Record> writer =
        new GenericFileWriterFactory.Builder(table)
            .deleteFileFormat(format)
            .equalityFieldIds(new int[] {by.findField(column).fieldId()})
            .equalityDeleteRowSchema(by)
            .build()
            .newEqualityDeleteWriter(newFile(table, format), table.spec(), null);
    Arrays.stream(values).forEach(value -> writer.write(row(by.asStruct(), value)));
    writer.close();
    table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
  }

  List<Record> records(String table, Expression filter) throws IOException {
    List<Record> all = new ArrayList<>();
    try (CloseableIterable<Record> records =
        IcebergGenerics.read(catalog.loadTable(TableIdentifier.parse(table)))
            .where(filter)
            .build()) {
      records.forEach(all::add);
    }
    return all;
  }

  /** Every row, sorted, with commas between its values. */
  List<String> rows() throws IOException {
    return records("s.t", Expressions.alwaysTrue()).stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(i -> Objects.toString(row.get(i), ""))
                    .collect(joining(",")))
        .sorted()
        .toList();
  }

  List<DataFile> files(Expression filter) throws IOException {
    List<DataFile> files = new ArrayList<>();
    try (CloseableIterable<FileScanTask> tasks = table().newScan().filter(filter).planFiles()) {
      tasks.forEach(task -> files.add(task.file()));
    }
    return files;
  }

  /**
   * Puts the rows of one partition in a new file, after {@code change}, and then expires every
   * older snapshot.
   */
  void rewrite(Expression partition, Consumer<List<Record>> change) throws IOException {
    Table table = table();
    List<Record> rows = records("s.t", partition);
    Collections.reverse(rows);
    change.accept(rows);
    RewriteFiles rewrite =
        table
            .newRewrite()
            .validateFromSnapshot(table.currentSnapshot().snapshotId())
            .addFile(write(table, FileFormat.PARQUET, rows));
    files(partition).forEach(rewrite::deleteFile);
    rewrite.commit();
    // A file goes only with the snapshot that removed it.
    table.newAppend().commit();
    table.expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();
  }

  @Override
  public void close() throws IOException {
    ((Closeable) catalog).close();
  }
}
