package tagjoin.catalog;

import java.io.IOException;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;
import tagjoin.storage.DurableWrites;
import tagjoin.storage.Retries;
import tagjoin.storage.RetryingInput;

/**
 * One of the {@link HadoopFiles}.
 *
 * @param location as the table spells it
 * @param length null if the file system must be asked
 */
record HadoopFile(FileSystem fs, String location, @Nullable Long length)
    implements InputFile, OutputFile {
  Path path() {
    return fs.makeQualified(new Path(location));
  }

  @Override
  public long getLength() {
    return length != null
        ? length
        : Uncheck.get(() -> Retries.reading(path(), () -> fs.getFileStatus(path()))).getLen();
  }

  @Override
  public boolean exists() {
    return Uncheck.get(() -> Retries.reading(path(), () -> fs.exists(path())));
  }

  @Override
  public SeekableInputStream newStream() {
    if (length == null) {
      checkItOpens();
    }
    FSDataInputStream in = RetryingInput.open(fs, path());
    return new SeekableInputStream() {
      @Override
      public long getPos() throws IOException {
        return in.getPos();
      }

      @Override
      public void seek(long position) throws IOException {
        in.seek(position);
      }

      @Override
      public int read() throws IOException {
        return in.read();
      }

      @Override
      public int read(byte[] into, int start, int count) throws IOException {
        return in.read(into, start, count);
      }

      @Override
      public void close() throws IOException {
        in.close();
      }
    };
  }

  /**
   * Iceberg tries for a minute and a half to read a table's metadata, unless it is told that the
   * file is not found.
   */
  private void checkItOpens() {
    try {
      Retries.reading(path(), () -> fs.open(path())).close();
    } catch (IOException e) {
      throw new NotFoundException(e, "%s cannot be read", location);
    }
  }

  @Override
  public PositionOutputStream create() {
    FSDataOutputStream out =
        Uncheck.get(() -> DurableWrites.create(fs, path(), FsPermission.getFileDefault()));
    return new PositionOutputStream() {
      @Override
      public long getPos() {
        return out.getPos();
      }

      @Override
      public void write(int oneByte) throws IOException {
        out.write(oneByte);
      }

      @Override
      public void write(byte[] bytes, int start, int count) throws IOException {
        out.write(bytes, start, count);
      }

      @Override
      public void close() throws IOException {
        out.close();
        DurableWrites durable = new DurableWrites(fs, warning -> {});
        durable.forceFile(path());
        durable.forcePathTo(path().getParent());
      }
    };
  }

  /** Iceberg gives each file a new name, and calls this only to spare a look for it. */
  @Override
  public PositionOutputStream createOrOverwrite() {
    return create();
  }

  @Override
  public InputFile toInputFile() {
    return this;
  }
}
