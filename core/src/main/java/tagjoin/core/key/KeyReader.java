package tagjoin.core.key;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.IntStream;
import tagjoin.core.row.Boundaries;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Fields;
import tagjoin.core.row.Row;

/**
 * Reads one side's key from its rows. A key has the layout of a row, so its columns cannot run
 * together, and two keys match exactly when their bytes are equal.
 */
public final class KeyReader {
  /** What a row has for a key. Only a {@code PRESENT} key can match. */
  public enum Status {
    PRESENT,
    NULL,
    UNREADABLE
  }

  private final KeyForm[] forms;
  private final Boundaries boundaries;
  private final int[] slots;
  private final Bytes scratch = new Bytes();
  private final Row key = new Row();

  public KeyReader(List<KeyPart> parts, int width) {
    Boundaries edges =
        new Boundaries(
            parts.stream().flatMapToInt(p -> IntStream.of(p.column(), p.column() + 1)), width);
    forms = parts.stream().map(KeyForm::new).toArray(KeyForm[]::new);
    boundaries = edges;
    slots = parts.stream().mapToInt(part -> edges.slotOf(part.column())).toArray();
  }

  /** The key that the last {@link #read} found present, with its row's origin. */
  public Row key() {
    return key;
  }

  public Status read(Row row) {
    int[] positions = boundaries.find(row);
    if (slots.length == 1) {
      int start = positions[slots[0]];
      int end = positions[slots[0] + 1] - 1;
      if (start == end) {
        return Status.NULL;
      }
      if (forms[0].isCanonical(row.bytes(), start, end)) {
        key.view(row.bytes(), start, end + 1, row.origin());
        return Status.PRESENT;
      }
    }
    return build(row, positions);
  }

  private Status build(Row row, int[] positions) {
    Status status = Status.PRESENT;
    scratch.clear();
    for (int part = 0; part < slots.length; part++) {
      int start = positions[slots[part]];
      int end = positions[slots[part] + 1] - 1;
      String canonical;
      if (start == end) {
        return Status.NULL;
      } else if (forms[part].isCanonical(row.bytes(), start, end)) {
        scratch.add(row.bytes(), start, end + 1);
        continue;
      } else {
        canonical = forms[part].canonical(requireNonNull(Fields.value(row.bytes(), start, end)));
      }
      if (canonical == null) {
        // A null in a later column still comes first.
        status = Status.UNREADABLE;
      } else if (canonical.isEmpty()) {
        return Status.NULL;
      } else {
        Fields.add(scratch, canonical);
      }
    }
    key.view(scratch, row.origin());
    return status;
  }
}
