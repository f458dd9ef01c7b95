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
import tagjoin.data.row.ByteHash;
import tagjoin.data.row.Bytes;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowCursor;
import tagjoin.formats.block.BlockReader;
import tagjoin.plan.UniqueKeyReader;
import tagjoin.runtime.sort.KeySorter;
import tagjoin.runtime.task.RowFile;
import tagjoin.runtime.task.Task;

/**
 * Steps through one reducer's rows of one fate, adds them all up, and stops at those with a key.
 */
final class KeyedRows {
  private final Task task;
  private final Iterator<RowFile> files;
  private final RowCursor cursor = new RowCursor(this::nextBlock);
  private final UniqueKeyReader versions;
  private final int buckets;
  private final UnaryOperator<Row> toRow;
  private final Consumer<Row> look;
  private @Nullable BlockReader reader;
  private @Nullable Row key;
  private Row row = new Row();
  private int bucket;
  private long keyless;
  private long withoutKey;

  /** {@code toRow} finds the table's row in a stored one, and {@code look} is shown each. */
  KeyedRows(
      Task task,
      UniqueAudit.Settings settings,
      List<RowFile> files,
      UnaryOperator<Row> toRow,
      Consumer<Row> look)
      throws IOException {
    this.task = task;
    this.files = files.iterator();
    this.versions = new UniqueKeyReader(settings.step(), settings.origins());
    this.buckets = settings.buckets();
    this.toRow = toRow;
    this.look = look;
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
      look.accept(row);
      key = versions.keyOf(row);
      keyless += key == null ? 1 : 0;
      withoutKey += key == null && versions.lacksAKey(row) ? 1 : 0;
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

  /** The rows that {@code unique} must leave alone. */
  long keyless() {
    return keyless;
  }

  /** The same, without those whose key is only partly null. */
  long withoutKey() {
    return withoutKey;
  }

  /** In the order in which a reducer meets keys. The end comes after all. */
  int compareTo(int otherBucket, Row otherKey) {
    return bucket != otherBucket
        ? Integer.compare(bucket, otherBucket)
        : KeySorter.compare(key(), otherKey);
  }
}
