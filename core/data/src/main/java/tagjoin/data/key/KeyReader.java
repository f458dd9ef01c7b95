package tagjoin.data.key;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.ColumnRun;
import tagjoin.data.row.FieldBoundaries;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;

/**
 * Extracts the normalized join key from the rows of one side. A key has the layout of a row, so its
 * columns cannot run together, and two keys match exactly when their bytes are equal.
 */
public final class KeyReader {
  /** Whether a row has a usable key. Only a {@code PRESENT} key can match. */
  public enum Status {
    PRESENT,
    NULL,
    UNREADABLE
  }

  /** Adds bytes of its own to each key, such as a time. */
  public interface Suffix {
    /**
     * Appends the suffix. Returns false if the row has nothing to add, which makes its key null.
     */
    boolean addTo(Bytes built, Row key, Row row);
  }

  private final @Nullable Suffix suffix;
  private final KeyNormalizer[] normalizers;
  private final boolean[] nullsEqual;
  private final FieldBoundaries boundaries;
  private final int[] boundaryIndexes;

  /**
   * Null unless the key's columns stand side by side in their order. Such a key can often stay in
   * its row.
   */
  private final @Nullable ColumnRun adjacent;

  private final Bytes scratch = new Bytes();
  private final Row key = new Row();

  public KeyReader(List<KeyPart> parts, int width) {
    this(parts, width, null);
  }

  public KeyReader(List<KeyPart> parts, int width, @Nullable Suffix suffix) {
    this.suffix = suffix;
    boundaries =
        new FieldBoundaries(
            parts.stream().flatMapToInt(p -> IntStream.of(p.column(), p.column() + 1)), width);
    normalizers = parts.stream().map(KeyNormalizer::new).toArray(KeyNormalizer[]::new);
    nullsEqual = new boolean[parts.size()];
    for (int part = 0; part < nullsEqual.length; part++) {
      nullsEqual[part] = parts.get(part).nullsEqual();
    }

    int first = parts.isEmpty() ? 0 : parts.get(0).column();
    adjacent =
        suffix == null
                && !parts.isEmpty()
                && IntStream.range(0, parts.size())
                    .allMatch(i -> parts.get(i).column() == first + i)
            ? new ColumnRun(first, first + parts.size(), width)
            : null;
    boundaryIndexes = parts.stream().mapToInt(part -> boundaries.indexOf(part.column())).toArray();
  }

  /** The key that the last {@link #read} found present, with its row's origin. */
  public Row key() {
    return key;
  }

  public Status read(Row row) {
    scratch.clear();
    return read(row, key, scratch);
  }

  /**
   * Points {@code key} into the row or, if the key has to be rewritten, at what is added to {@code
   * built}.
   */
  Status read(Row row, Row key, Bytes built) {
    return adjacent != null && areCanonical(adjacent.in(row, key))
        ? Status.PRESENT
        : build(row, boundaries.find(row), key, built);
  }

  private boolean areCanonical(Row cells) {
    int start = cells.start();
    for (int part = 0; part < normalizers.length - 1; part++) {
      int end = Fields.endOf(cells.bytes(), start);
      if (start == end || !normalizers[part].isCanonical(cells.bytes(), start, end)) {
        return false;
      }
      start = end + 1;
    }
    int end = cells.end() - 1;
    return start < end
        && normalizers[normalizers.length - 1].isCanonical(cells.bytes(), start, end);
  }

  private Status build(Row row, int[] positions, Row key, Bytes built) {
    Status status = Status.PRESENT;
    int keyStart = built.length();
    for (int part = 0; part < boundaryIndexes.length; part++) {
      Status own =
          addPart(
              normalizers[part],
              row.bytes(),
              positions[boundaryIndexes[part]],
              positions[boundaryIndexes[part] + 1] - 1,
              built);
      if (own == Status.NULL) {
        if (!nullsEqual[part]) {
          return own;
        }
        built.add(Fields.END);
      }
      // An unreadable part does not end the loop, since a null in a later part takes precedence.
      status = own == Status.UNREADABLE ? own : status;
    }
    if (suffix != null
        && !suffix.addTo(built, key.view(built.array(), keyStart, built.length(), 0), row)) {
      return Status.NULL;
    }
    key.view(built.array(), keyStart, built.length(), row.origin());
    return status;
  }

  private static Status addPart(
      KeyNormalizer normalizer, byte[] bytes, int start, int end, Bytes built) {
    if (start == end) {
      return Status.NULL;
    }
    if (normalizer.isCanonical(bytes, start, end)) {
      built.addPadded(bytes, start, end + 1);
      return Status.PRESENT;
    }
    int before = built.length();
    if (!normalizer.normalize(bytes, start, end, built)) {
      return Status.UNREADABLE;
    }
    if (built.length() == before) {
      return Status.NULL;
    }
    built.add(Fields.END);
    return Status.PRESENT;
  }
}
