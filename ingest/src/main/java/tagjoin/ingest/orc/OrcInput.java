package tagjoin.ingest.orc;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32C;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.orc.InMemoryKeystore;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.RecordReaderImpl;
import tagjoin.common.message.BestEffort;
import tagjoin.data.text.Texts;
import tagjoin.data.type.FlatField;
import tagjoin.storage.RetryingInput;

/** An open ORC file, and what its footer says. {@link OrcBatches} reads the rows. */
final class OrcInput implements Closeable {
  /** The columns around each row of a transactional Hive table. */
  private static final List<String> OF_A_TRANSACTION =
      List.of("operation", "originaltransaction", "bucket", "rowid", "currenttransaction", "row");

  private final Reader reader;
  private final List<FlatField<TypeDescription>> fields;

  /**
   * It ignores the cluster's settings, one of which would skip damaged stripes, and asks no key
   * server.
   */
  OrcInput(FileSystem fs, Path path, long bytes) throws IOException {
    FileSystem retrying =
        new FilterFileSystem(fs) {
          @Override
          public FSDataInputStream open(Path file) throws IOException {
            return RetryingInput.open(getRawFileSystem(), file);
          }
        };
    reader =
        OrcFile.createReader(
            path,
            OrcFile.readerOptions(new Configuration(false))
                .filesystem(retrying)
                .maxLength(bytes)
                .setKeyProvider(new InMemoryKeystore())
                .useUTCTimestamp(true)
                .convertToProlepticGregorian(true));
    try {
      check();
      fields = OrcTypes.fieldsOf(reader.getSchema());
    } catch (IOException | RuntimeException failure) {
      BestEffort.after(failure, reader::close);
      throw failure;
    }
  }

  /** Throws if the file has no columns, or if its stripes do not have its rows. */
  private void check() throws IOException {
    long inStripes = stripes().stream().mapToLong(StripeInformation::getNumberOfRows).sum();
    if (inStripes != rows()) {
      throw new IOException("it counts " + rows() + " rows, and its stripes " + inStripes);
    }
    if (schema().getCategory() != TypeDescription.Category.STRUCT) {
      throw new IOException("its rows are single values without a column's name");
    }
  }

  TypeDescription schema() {
    return reader.getSchema();
  }

  List<FlatField<TypeDescription>> fields() {
    return fields;
  }

  long rows() {
    return reader.getNumberOfRows();
  }

  List<StripeInformation> stripes() {
    return reader.getStripes();
  }

  boolean isTransactional() {
    return schema().getFieldNames().stream().map(Texts::caseless).toList().equals(OF_A_TRANSACTION);
  }

  /** Without its key, the library would give a mask in place of each value. */
  boolean isEncrypted(int column) {
    int id = fields.get(column).field().getId();
    return Arrays.stream(reader.getEncryptionVariants())
        .anyMatch(
            variant -> variant.getRoot().getId() <= id && id <= variant.getRoot().getMaximumId());
  }

  /** The time zone of the writer's clock, if it noted one. */
  Optional<String> writerZone() throws IOException {
    if (stripes().isEmpty()) {
      return Optional.empty();
    }
    try (RecordReader none = read(List.of(), 0, 0)) {
      return Optional.of(
              ((RecordReaderImpl) none).readStripeFooter(stripes().get(0)).getWriterTimezone())
          .filter(zone -> !zone.isEmpty());
    }
  }

  /**
   * A checksum of the count, the bounds and any sum of the other columns, which do not depend on
   * the order of the rows.
   */
  long statisticsOutside(Set<Integer> columns) {
    CRC32C crc = new CRC32C();
    for (int column = 0; column < fields.size(); column++) {
      TypeDescription type = fields.get(column).field();
      for (int id = type.getId();
          id <= type.getMaximumId() && id < statistics().size() && !columns.contains(column);
          id++) {
        crc.update(statistics().get(id).toBuilder().clearBytesOnDisk().build().toByteArray());
      }
    }
    return crc.getValue();
  }

  private List<OrcProto.ColumnStatistics> statistics() {
    return reader.getFileTail().getFooter().getStatisticsList();
  }

  /** Reads some columns of the stripes that start in a range of the file's bytes. */
  RecordReader read(List<Integer> columns, long offset, long length) throws IOException {
    boolean[] wanted = new boolean[schema().getMaximumId() + 1];
    wanted[0] = true;
    columns.forEach(
        column -> fields.get(column).path().forEach(type -> wanted[type.getId()] = true));
    return reader.rows(reader.options().include(wanted).range(offset, length));
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
