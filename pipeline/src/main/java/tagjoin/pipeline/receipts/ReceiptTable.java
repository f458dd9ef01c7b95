package tagjoin.pipeline.receipts;

import static java.util.stream.Collectors.joining;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.formats.output.OutputNames;
import tagjoin.formats.receipt.ReceiptFormat;
import tagjoin.formats.receipt.Receipts;
import tagjoin.pipeline.commit.RunFiles;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;

/** The files of one receipt folder, as one table. */
public final class ReceiptTable implements Listing {
  /** Receipts up to this size are sorted in memory. */
  private static final long SORTED_BYTES = 16 << 20;

  private final FileSystem fs;
  private final Path root;
  private final List<StoredFile> files;
  private final ReceiptFormat format;
  private final long rows;
  private final List<String> notices;
  private final List<String> written;

  /** The columns that say where a row came from: a file and a line, or one column with both. */
  private final int[] placeColumns;

  private record Placed(String file, long line, Row row) {}

  /**
   * Opens the receipts. It verifies every file first, so that a reader never gets only some of the
   * rows.
   */
  ReceiptTable(RunFiles run, List<StoredFile> files, long rows, List<String> notices)
      throws IOException {
    this.fs = run.fs();
    this.root = run.folder();
    this.files = files;
    this.format = ReceiptFormat.ofVersion(run.report().format());
    this.rows = rows;
    this.notices = notices;
    verify();
    try (InputStream in = fs.open(files.get(0).in(root))) {
      this.written = format.readHeader(ReceiptFormat.reader(in));
    }
    this.placeColumns =
        Receipts.isOfCells(written)
            ? new int[] {written.lastIndexOf(Receipts.LEFT_AT)}
            : new int[] {0, 1};
  }

  private void verify() throws IOException {
    if (files.isEmpty()) {
      throw damaged(Storage.child(root, OutputNames.REPORT));
    }
    for (StoredFile file : files) {
      FileStatus status =
          Storage.status(fs, file.in(root)).orElseThrow(() -> damaged(file.in(root)));
      try {
        if (!file.isIntactIn(fs, root)) {
          throw damaged(file.in(root));
        }
      } catch (AccessControlException | AccessDeniedException | FileNotFoundException denied) {
        throw TagjoinException.broken(
                "Permission denied: these files hold whole input rows, so only their owner may read"
                    + " %s. Ask %s to run this command.",
                Storage.show(file.in(root)), status.getOwner())
            .because(denied);
      }
    }
  }

  private static TagjoinException damaged(Path file) {
    return TagjoinException.unfitData(
        "%s is missing or damaged. Nothing was shown. Run its job again, with --replace.",
        Storage.show(file));
  }

  @Override
  public long rows() {
    return rows;
  }

  /**
   * Returns the header. A data column with the name of one of the receipt's own columns gets a
   * number, as in {@code _file_2}.
   */
  @Override
  public List<String> header() {
    return distinct(written);
  }

  @Override
  public List<String> notices() {
    return format == ReceiptFormat.GUARDED
        ? Stream.concat(notices.stream(), Stream.of(ReceiptFormat.GUARD_REMOVED)).toList()
        : notices;
  }

  public static List<String> distinct(List<String> written) {
    Set<String> names = new LinkedHashSet<>();
    for (String name : written) {
      String unique = name;
      for (int n = 2; names.contains(unique) || (n > 2 && written.contains(unique)); n++) {
        unique = name + "_" + n;
      }
      names.add(unique);
    }
    return List.copyOf(names);
  }

  @Override
  public String placeOf(List<String> row, long number) {
    return Arrays.stream(placeColumns).mapToObj(row::get).collect(joining(":"));
  }

  /** Hands over every row: by file and line, unless there are too many to sort. */
  @Override
  public void read(RowSink sink) throws IOException {
    if (StoredFile.totalBytes(files) > SORTED_BYTES) {
      readAsStored(sink);
      return;
    }
    Projection places = new Projection(placeColumns, written.size());
    List<Placed> all = new ArrayList<>();
    readAsStored(
        row -> {
          String place = String.join(":", places.of(row).values());
          int colon = place.lastIndexOf(':');
          all.add(
              new Placed(
                  place.substring(0, colon).intern(),
                  Long.parseLong(place.substring(colon + 1)),
                  new Row().copy(row, new Bytes(row.length()))));
        });
    all.sort(Comparator.comparing(Placed::file).thenComparingLong(Placed::line));
    for (Placed placed : all) {
      sink.accept(placed.row());
    }
  }

  private void readAsStored(RowSink sink) throws IOException {
    for (StoredFile file : files) {
      try (InputStream in = fs.open(file.in(root))) {
        format.readRows(in, sink);
      }
    }
  }
}
