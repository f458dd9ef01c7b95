package tagjoin.validate.proof.unique;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowCursor;
import tagjoin.formats.block.BlockReader;
import tagjoin.plan.UniqueKeyReader;
import tagjoin.runtime.sort.KeySorter;
import tagjoin.runtime.task.RowFile;
import tagjoin.runtime.task.Task;

/**
 * A cursor over the kept, filtered or dropped rows that one reducer of {@code unique} wrote. It
 * shows every row to a callback, and stops only at those that have a key.
 */
final class KeyedRows {
  private final Task task;
  private final Iterator<RowFile> files;
  private final RowCursor cursor = new RowCursor(this::nextBlock);
  private final UniqueKeyReader keys;
  private final int buckets;
  private final UnaryOperator<Row> toRow;
  private final Consumer<Row> onRow;
  private @Nullable BlockReader reader;
  private @Nullable Row key;
  private Row row = new Row();
  private int bucket;
  private long keyless;
  private long withoutKey;

  /**
   * {@code toRow} extracts the table's row from a stored one, and {@code onRow} is called with
   * each.
   */
  KeyedRows(
      Task task,
      UniqueAudit.Settings settings,
      List<RowFile> files,
      UnaryOperator<Row> toRow,
      Consumer<Row> onRow)
      throws IOException {
    this.task = task;
    this.files = files.iterator();
    this.keys = new UniqueKeyReader(settings.step(), settings.origins());
    this.buckets = settings.buckets();
    this.toRow = toRow;
    this.onRow = onRow;
    next();
  }

  private Optional<Bytes> nextBlock() throws IOException {
    task.heartbeat();
    Optional<Bytes> block = reader == null ? Optional.empty() : reader.next();
    while (block.isEmpty() && files.hasNext()) {
      IOUtils.close(reader);
      RowFile file = files.next();
      reader = task.closing(new BlockReader(file.file(), file.bytes(), task.conf()));
      block = reader.next();
    }
    return block;
  }

  void next() throws IOException {
    key = null;
    while (key == null && cursor.next()) {
      row = toRow.apply(cursor.row());
      onRow.accept(row);
      key = keys.keyOf(row);
      keyless += key == null ? 1 : 0;
      withoutKey += key == null && keys.lacksAKey(row) ? 1 : 0;
    }
    bucket = key == null ? Integer.MAX_VALUE : ByteHash.bucket(key.hash(), buckets);
  }

  boolean hasEnded() {
    return key == null;
  }

  Row stored() {
    return cursor.row();
  }

  Row row() {
    return row;
  }

  Row key() {
    return requireNonNull(key);
  }

  int bucket() {
    return bucket;
  }

  /** Counts the rows so far that have no key to deduplicate by. */
  long keyless() {
    return keyless;
  }

  /** Counts as {@link #keyless} does, but without the rows whose key is only partly null. */
  long withoutKey() {
    return withoutKey;
  }

  /** Compares by bucket and then by key, as the reducer sorts. An ended cursor comes last. */
  int compareTo(int otherBucket, Row otherKey) {
    return bucket != otherBucket
        ? Integer.compare(bucket, otherBucket)
        : KeySorter.compare(key(), otherKey);
  }
}
