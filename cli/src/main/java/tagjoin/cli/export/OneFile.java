package tagjoin.cli.export;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.output.OutputNames;
import tagjoin.spec.Location;
import tagjoin.storage.DurableWrites;
import tagjoin.storage.Storage;

/**
 * A single file that an option such as {@code --out} or {@code --to} names. It is written under a
 * hidden name and then renamed, so it appears whole or not at all.
 */
public record OneFile(String option, Path path, boolean replace, Configuration conf) {
  /** Returns a new hidden path in the same folder, from which a rename is atomic. */
  public Path unfinished() {
    return Storage.child(path.getParent(), ".tagjoin-" + UUID.randomUUID());
  }

  public void write(boolean onlyForItsOwner, IOConsumer<OutputStream> content, Terminal terminal)
      throws IOException {
    checkPlace();
    FileSystem fs = Storage.of(path, conf);
    Path unfinished = unfinished();
    try {
      // A file that is replaced must not become more open than it was, even for a moment.
      Optional<FileStatus> earlier = Storage.status(fs, path);
      try (OutputStream file =
          DurableWrites.create(
              fs,
              unfinished,
              onlyForItsOwner || earlier.isPresent()
                  ? Storage.OWNER_FILE
                  : FsPermission.getFileDefault())) {
        content.accept(CloseShieldOutputStream.wrap(file));
      }
      DurableWrites durable = new DurableWrites(fs, terminal::say);
      durable.forceFile(unfinished);
      if (!onlyForItsOwner && earlier.isPresent()) {
        fs.setPermission(unfinished, earlier.get().getPermission());
      }
      if (replace) {
        Storage.replace(fs, unfinished, path);
      } else {
        Storage.move(fs, unfinished, path);
      }
      durable.forceFolder(path.getParent());
    } finally {
      fs.delete(unfinished, false);
    }
  }

  public void checkPlace() throws IOException {
    FileSystem fs = Storage.of(path, conf);
    if (Storage.status(fs, path.getParent()).filter(FileStatus::isDirectory).isEmpty()) {
      throw TagjoinException.wrongJob(
          "%s %s is in a folder that does not exist. Create the folder, or give another path.",
          option, Storage.show(path));
    }
    if (OutputNames.liesInAnOutput(fs, path)) {
      throw amongData();
    }
    FileStatus there = Storage.status(fs, path).orElse(null);
    if (there != null && !(replace && there.isFile())) {
      throw TagjoinException.wrongJob(
          "%s already exists%s, and was left as it is. Give another name%s.",
          Storage.show(path),
          there.isFile() ? "" : " as a folder",
          there.isFile() ? ", or add --replace" : "");
    }
  }

  /**
   * Refuses a path inside the output {@code out}, or inside the table of which that is a partition.
   */
  public void keepOutOfTableOf(Path out) throws IOException {
    if (Storage.isWithin(Storage.real(path), Storage.real(Location.tableOf(out)))) {
      throw amongData();
    }
  }

  private TagjoinException amongData() {
    return TagjoinException.wrongJob(
        "%s %s is inside an output, or a folder of outputs, where queries would read it as data."
            + " Give a path outside it.",
        option, Storage.show(path));
  }
}
