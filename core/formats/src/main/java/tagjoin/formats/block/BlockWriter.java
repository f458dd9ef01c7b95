package tagjoin.formats.block;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.BlockBuilder;
import tagjoin.data.row.ResultWriter;
import tagjoin.data.row.Row;
import tagjoin.storage.ChecksummedFiles;
import tagjoin.storage.StoredFile;

/**
 * Writes the rows that one stage leaves for the next, as SequenceFiles. Each record's value is a
 * {@code Block}, and its key is the block's CRC-32C. A new file starts about every 32 MB, because
 * most later jobs give their tasks whole files.
 */
public final class BlockWriter implements ResultWriter {
  /**
   * The size of a block. Hadoop's cost per record is still measurable at a quarter of this. With
   * its last row, a block fits in 256 KB.
   */
  static final int BLOCK_BYTES = 240 << 10;

  private static final long FILE_BYTES = 32L << 20;

  private final ChecksummedFiles files;
  private final String prefix;
  private final Configuration conf;
  private final BlockBuilder rows = new BlockBuilder(this::writeBlock, BLOCK_BYTES);
  private @Nullable OpenFile open;
  private int fileCount;
  private long rowCount;

  private record OpenFile(FSDataOutputStream stream, SequenceFile.Writer records) {}

  /** Writes a block straight to the file. Hadoop would first copy it to a buffer that it keeps. */
  private record Value(Bytes block) implements SequenceFile.ValueBytes {
    @Override
    public void writeUncompressedBytes(DataOutputStream out) throws IOException {
      block.write(out);
    }

    @Override
    public void writeCompressedBytes(DataOutputStream out) {
      throw new IllegalArgumentException("Blocks are not compressed");
    }

    @Override
    public int getSize() {
      return Integer.BYTES + block.length();
    }
  }

  /** No file is made until there is a row for it. */
  public BlockWriter(ChecksummedFiles files, String prefix, Configuration conf) {
    this.files = files;
    this.prefix = prefix;
    this.conf = conf;
  }

  /**
   * The last path segment of the prefix that a file was written under. All files of one writer
   * share it.
   */
  public static String seriesOf(StoredFile file) {
    return file.path().substring(file.path().lastIndexOf('/') + 1, file.path().lastIndexOf('-'));
  }

  static int checksum(Bytes block) {
    CRC32C crc = new CRC32C();
    crc.update(block.array(), 0, block.length());
    return (int) crc.getValue();
  }

  @Override
  public void accept(Row row) throws IOException {
    rows.accept(row);
    rowCount++;
  }

  @Override
  public void accept(Row first, Row second) throws IOException {
    rows.accept(first, second);
    rowCount++;
  }

  public long rows() {
    return rowCount;
  }

  @Override
  public void close() throws IOException {
    rows.close();
    closeFile();
  }

  private void writeBlock(Bytes block) throws IOException {
    if (open == null) {
      FSDataOutputStream stream =
          new FSDataOutputStream(files.create(prefix + "-" + fileCount++ + ".seq"), null);
      open =
          new OpenFile(
              stream,
              SequenceFile.createWriter(
                  conf,
                  SequenceFile.Writer.stream(stream),
                  SequenceFile.Writer.keyClass(IntWritable.class),
                  SequenceFile.Writer.valueClass(BytesWritable.class),
                  SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE)));
    }
    byte[] key = ByteBuffer.allocate(Integer.BYTES).putInt(checksum(block)).array();
    open.records().appendRaw(key, 0, key.length, new Value(block));

    if (open.stream().getPos() >= FILE_BYTES) {
      closeFile();
    }
  }

  private void closeFile() throws IOException {
    if (open != null) {
      open.records().close();
      open.stream().close();
      open = null;
    }
  }
}
