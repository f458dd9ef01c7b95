package tagjoin.catalog;

import java.io.IOException;
import java.util.Map;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.iceberg.hadoop.HadoopInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import tagjoin.storage.DurableWrites;
import tagjoin.storage.Storage;

/**
 * Gives Iceberg the file systems that the rest of tagjoin uses. Unlike with Iceberg's own
 * HadoopFileIO, a file is on disk once it is closed. So after a power cut no catalog points to a
 * file that is lost.
 */
@SuppressWarnings("serial") // Iceberg serializes it only for engines that send it to their tasks.
public final class HadoopFiles extends Configured implements FileIO {
  /** The catalog calls this one by its name, and then {@link #setConf}. */
  public HadoopFiles() {}

  public HadoopFiles(Configuration conf) {
    super(conf);
  }

  @Override
  public InputFile newInputFile(String location) {
    return HadoopInputFile.fromLocation(location, fsOf(location));
  }

  @Override
  public InputFile newInputFile(String location, long length) {
    return HadoopInputFile.fromLocation(location, length, fsOf(location));
  }

  @Override
  public OutputFile newOutputFile(String location) {
    return new NewFile(location);
  }

  @Override
  public void deleteFile(String location) {
    boolean unused = Uncheck.get(() -> fsOf(location).delete(new Path(location), false));
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }

  private FileSystem fsOf(String location) {
    return Uncheck.get(() -> Storage.of(new Path(location), getConf()));
  }

  private final class NewFile implements OutputFile {
    private final String location;

    NewFile(String location) {
      this.location = location;
    }

    @Override
    public PositionOutputStream create() {
      FileSystem fs = fsOf(location);
      Path path = fs.makeQualified(new Path(location));
      FSDataOutputStream out =
          Uncheck.get(() -> DurableWrites.create(fs, path, FsPermission.getFileDefault()));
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
          durable.forceFile(path);
          durable.forcePathTo(path.getParent());
        }
      };
    }

    /** Iceberg gives each file a new name, and calls this only to spare a look for it. */
    @Override
    public PositionOutputStream createOrOverwrite() {
      return create();
    }

    @Override
    public String location() {
      return location;
    }

    @Override
    public InputFile toInputFile() {
      return newInputFile(location);
    }
  }
}
