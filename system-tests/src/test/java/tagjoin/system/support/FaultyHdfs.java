package tagjoin.system.support;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.EnumSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.util.Progressable;

/** HDFS, with each change and each look passed through a {@link Fault}. */
public final class FaultyHdfs extends DistributedFileSystem {
  /** The same for Hadoop's other file system API. */
  public static final class ForFileContext extends DelegateToFileSystem {
    public ForFileContext(URI uri, Configuration conf) throws IOException, URISyntaxException {
      super(uri, new FaultyHdfs(), conf, "hdfs", true);
    }
  }

  private Fault fault() {
    return Fault.of(getConf());
  }

  @Override
  public FSDataOutputStream create(
      Path file,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    return fault()
        .create(
            file,
            () ->
                super.create(
                    file, permission, overwrite, bufferSize, replication, blockSize, progress));
  }

  @Override
  public FSDataOutputStream createNonRecursive(
      Path file,
      FsPermission permission,
      EnumSet<CreateFlag> flags,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    return fault()
        .create(
            file,
            () ->
                super.createNonRecursive(
                    file, permission, flags, bufferSize, replication, blockSize, progress));
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return fault().looking("stat", path, () -> super.getFileStatus(path));
  }

  @Override
  public FileStatus[] listStatus(Path folder) throws IOException {
    return fault().looking("list", folder, () -> super.listStatus(folder));
  }

  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    return fault().open(file, () -> super.open(file, bufferSize));
  }

  @Override
  public boolean mkdirs(Path folder, FsPermission permission) throws IOException {
    return exists(folder)
        || fault().around("mkdirs", folder, () -> super.mkdirs(folder, permission));
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    return fault().around("rename", to, () -> super.rename(from, to));
  }

  @Override
  @SuppressWarnings("deprecation") // It is what FileContext calls.
  public void rename(Path from, Path to, Options.Rename... options) throws IOException {
    fault()
        .around(
            "rename",
            to,
            () -> {
              super.rename(from, to, options);
              return null;
            });
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    return exists(path) && fault().around("delete", path, () -> super.delete(path, recursive));
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    fault()
        .around(
            "chmod",
            path,
            () -> {
              super.setPermission(path, permission);
              return null;
            });
  }

  @Override
  public void setTimes(Path path, long modified, long accessed) throws IOException {
    if (!fault().isSilent()) {
      super.setTimes(path, modified, accessed);
    }
  }
}
