package tagjoin.formats.parquet.write;

import java.io.OutputStream;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;

/** Presents a stream that is already open as the {@link OutputFile} that parquet-java writes to. */
record StreamFile(OutputStream file) implements OutputFile {
  @Override
  public PositionOutputStream create(long blockSize) {
    CountingOutputStream counted = new CountingOutputStream(file);
    return new DelegatingPositionOutputStream(counted) {
      @Override
      public long getPos() {
        return counted.getByteCount();
      }
    };
  }

  @Override
  public PositionOutputStream createOrOverwrite(long blockSize) {
    return create(blockSize);
  }

  @Override
  public boolean supportsBlockSize() {
    return false;
  }

  @Override
  public long defaultBlockSize() {
    return 0;
  }
}
