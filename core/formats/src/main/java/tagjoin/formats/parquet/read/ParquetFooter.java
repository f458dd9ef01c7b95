package tagjoin.formats.parquet.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;

/**
 * Reads a file's footer and checks it for damage. A footer has no checksum, but it says most things
 * twice: the file, each row group and each column chunk have a count, and each column chunk repeats
 * its column's name and type. parquet-java compares none of them and drops the file's count, so the
 * footer is parsed here and handed to it.
 *
 * @param encrypted the paths of the leaf columns that need a key
 */
record ParquetFooter(ParquetMetadata metadata, Set<List<String>> encrypted) {
  private static final String PLAIN_MARK = "PAR1";
  private static final String ENCRYPTED_MARK = "PARE";
  private static final int MARK_BYTES = 4;

  static ParquetFooter read(
      SeekableInputStream file, long bytes, ParquetMetadataConverter converter) throws IOException {
    long end = bytes - Integer.BYTES - MARK_BYTES;
    if (end < MARK_BYTES) {
      throw new IOException("it is too short for a footer");
    }
    file.seek(end);
    long start = end - Integer.toUnsignedLong(BytesUtils.readIntLittleEndian(file));
    String mark = new String(file.readNBytes(MARK_BYTES), ISO_8859_1);
    if (mark.equals(ENCRYPTED_MARK)) {
      throw new ParquetFile.Encrypted();
    }
    if (!mark.equals(PLAIN_MARK) || start < MARK_BYTES) {
      throw new IOException("it does not end in a footer");
    }
    file.seek(start);
    FileMetaData stored =
        Util.readFileMetaData(
            new BufferedInputStream(
                BoundedInputStream.builder().setInputStream(file).setMaxCount(end - start).get()));
    Set<List<String>> encrypted = takeOutEncryption(stored);
    ParquetMetadata metadata = converter.fromParquetMetadata(stored);
    checkChunks(stored, metadata, converter);
    checkCounts(stored.getNum_rows(), metadata);
    checkPlaces(metadata, start);
    return new ParquetFooter(metadata, encrypted);
  }

  /**
   * Removes the encryption metadata from column chunks, and returns their columns' paths. A
   * plaintext footer describes an encrypted column chunk too, for readers without keys, but
   * parquet-java would ask for the key even so.
   */
  private static Set<List<String>> takeOutEncryption(FileMetaData stored) throws IOException {
    Set<List<String>> paths = new HashSet<>();
    for (RowGroup group : stored.getRow_groups()) {
      for (ColumnChunk chunk : group.getColumns()) {
        if (chunk.isSetCrypto_metadata()) {
          if (!chunk.isSetMeta_data()) {
            throw new ParquetFile.Encrypted();
          }
          paths.add(chunk.getMeta_data().getPath_in_schema());
          chunk.unsetCrypto_metadata();
        }
      }
    }
    return paths;
  }

  private static void checkChunks(
      FileMetaData stored, ParquetMetadata metadata, ParquetMetadataConverter converter)
      throws IOException {
    Set<List<?>> columns = new HashSet<>();
    for (ColumnDescriptor column : metadata.getFileMetaData().getSchema().getColumns()) {
      columns.add(
          List.of(List.of(column.getPath()), column.getPrimitiveType().getPrimitiveTypeName()));
    }
    for (RowGroup group : stored.getRow_groups()) {
      Set<List<?>> chunks = new HashSet<>();
      for (ColumnChunk chunk : group.getColumns()) {
        chunks.add(
            List.of(
                chunk.getMeta_data().getPath_in_schema(),
                converter.getPrimitive(chunk.getMeta_data().getType())));
      }
      if (!chunks.equals(columns)) {
        throw new IOException("a row group has different columns from the file");
      }
    }
  }

  private static void checkCounts(long fileRows, ParquetMetadata metadata) throws IOException {
    MessageType schema = metadata.getFileMetaData().getSchema();
    long rows = 0;
    for (BlockMetaData group : metadata.getBlocks()) {
      for (ColumnChunkMetaData chunk : group.getColumns()) {
        if (chunk.getValueCount() != group.getRowCount()
            && schema.getMaxRepetitionLevel(chunk.getPath().toArray()) == 0) {
          throw new IOException(
              "a row group counts "
                  + group.getRowCount()
                  + " rows, and one of its columns "
                  + chunk.getValueCount());
        }
      }
      rows += group.getRowCount();
    }
    // A writer may leave the file's count at zero. Each row group's count was checked against its
    // column chunks above.
    if (rows != fileRows && fileRows != 0) {
      throw new IOException("it counts " + fileRows + " rows, and its row groups " + rows);
    }
  }

  private static void checkPlaces(ParquetMetadata metadata, long footerStart) throws IOException {
    Set<Long> starts = new HashSet<>();
    for (BlockMetaData group : metadata.getBlocks()) {
      for (ColumnChunkMetaData chunk : group.getColumns()) {
        long start = chunk.getStartingPos();
        if (group.getRowCount() > 0
            && (start < MARK_BYTES
                || chunk.getTotalSize() < 0
                || chunk.getTotalSize() > footerStart - start
                || !starts.add(start))) {
          throw new IOException("a column is not where the footer says");
        }
      }
    }
  }
}
