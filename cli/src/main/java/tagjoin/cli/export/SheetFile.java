package tagjoin.cli.export;

import java.io.IOException;
import java.io.OutputStream;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.core.job.Location;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.storage.Storage;
import tagjoin.pipeline.publish.PublishedFolder;
import tagjoin.pipeline.receipts.ReceiptTable;

/**
 * The file that {@code --to} names. It appears whole or not at all, and is as private as the
 * receipts.
 */
public record SheetFile(Path path, Path out, boolean replace, Configuration conf) {
  public void write(ReceiptTable table) throws IOException {
    Sheet sheet = Sheet.of(path.getName());
    FileSystem fs = Storage.of(path, conf);
    checkPlace(fs);
    Path unfinished = Storage.child(path.getParent(), ".tagjoin-" + UUID.randomUUID());
    try {
      try (OutputStream file = Storage.createPrivate(fs, unfinished)) {
        sheet.write(table, file);
      }
      if (replace) {
        Storage.replace(fs, unfinished, path);
      } else {
        Storage.move(fs, unfinished, path);
      }
    } finally {
      fs.delete(unfinished, false);
    }
  }

  private void checkPlace(FileSystem fs) throws IOException {
    if (Storage.status(fs, path.getParent()).filter(FileStatus::isDirectory).isEmpty()) {
      throw TagjoinException.wrongJob(
          "--to %s is in no folder that exists. Make the folder, or give another path.",
          Storage.show(path));
    }

    if (PublishedFolder.holds(fs, path)
        || Storage.isWithin(Storage.real(path), Storage.real(Location.tableOf(out)))) {
      throw TagjoinException.wrongJob(
          "--to %s is inside an output or its table, whose readers would take it for data. Give a"
              + " path outside it.",
          Storage.show(path));
    }
    FileStatus there = Storage.status(fs, path).orElse(null);
    if (there != null && !(replace && there.isFile())) {
      throw TagjoinException.wrongJob(
          "%s already exists, and was left as it is. Give another name%s.",
          Storage.show(path), there.isFile() ? ", or add --replace" : "");
    }
  }
}
