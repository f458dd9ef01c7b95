package tagjoin.system.support;

import java.io.IOException;
import java.nio.file.LinkOption;
import java.nio.file.attribute.PosixFileAttributes;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import tagjoin.storage.LocalDisk;
import tagjoin.storage.RawLocalDisk;
import tagjoin.storage.Storage;

/** The local disk, with each change and each look passed through a {@link Fault}. */
public final class FaultyDisk extends LocalDisk {
  public FaultyDisk() {
    super(new Raw());
  }

  private static final class Raw extends RawLocalDisk {
    private Fault fault() {
      return Fault.of(getConf());
    }

    @Override
    public FSDataOutputStream createNonRecursive(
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
                  super.createNonRecursive(
                      file, permission, overwrite, bufferSize, replication, blockSize, progress));
    }

    @Override
    protected PosixFileAttributes stat(java.nio.file.Path file, LinkOption... options)
        throws IOException {
      return fault().looking("stat", Storage.local(file), () -> super.stat(file, options));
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
}
