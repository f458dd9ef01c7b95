package tagjoin.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.KeyNormalizer;
import tagjoin.data.key.KeyPart;
import tagjoin.data.key.KeyReader;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.type.ColumnType;
import tagjoin.data.value.SortKey;
import tagjoin.data.value.SortKeyEncoder;
import tagjoin.data.value.SortKeyReader;
import tagjoin.plan.unique.FileOrder;
import tagjoin.spec.KeyNulls;

/**
 * Reads a row's {@code unique} key, and the sort key that says how recent the row is. The
 * deduplication job and its validation both use it.
 */
public final class UniqueKeyReader {
  private static final int ANOTHER_TABLES = -1;
  private static final int MOST_PAIRS = 50_000;

  private final UniqueStep step;
  private final KeyReader by;
  private final Origins origins;
  private final int[] rankOfFile;
  private final Map<Long, Boolean> orderedPairs = new HashMap<>();
  private final @Nullable Projection latest;
  private final SortKeyReader sortKeys;
  private final @Nullable KeyNormalizer[] typed;
  private final boolean comparesBytes;
  private final Bytes one = new Bytes();
  private final Bytes other = new Bytes();
  private final Row oneView = new Row();
  private final Row otherView = new Row();

  public UniqueKeyReader(UniqueStep step, Origins origins) {
    this.step = step;
    this.by = new KeyReader(step.by(), step.columns().size());
    this.origins = origins;
    Map<String, FileOrder.Position> files = step.files().positions();
    this.rankOfFile =
        origins.files().stream()
            .map(files::get)
            .mapToInt(position -> position == null ? ANOTHER_TABLES : position.rank())
            .toArray();
    Integer column = step.latest();
    this.latest = column == null ? null : new Projection(new int[] {column}, step.columns().size());
    ColumnType latestType = step.columns().get(column == null ? 0 : column).type();
    this.sortKeys = SortKeyEncoder.of(List.of(latestType)).readerOf(latestType);
    this.typed = new KeyNormalizer[step.inTheFiles()];
    for (int i = 0; i < typed.length; i++) {
      KeyPart part = KeyPart.of(i, step.columns().get(i).type());
      typed[i] = part.byValue() == null ? null : new KeyNormalizer(part);
    }
    this.comparesBytes =
        Arrays.stream(typed).allMatch(Objects::isNull) && typed.length == step.columns().size();
  }

  /**
   * Returns the row's key, valid until the next call. Null means that the row has no key, and so is
   * always kept.
   */
  public @Nullable Row keyOf(Row row) {
    if (step.by().isEmpty()) {
      return byValue(row, one, oneView);
    }
    return lacksAKey(row) || (step.spec().nulls() == KeyNulls.DISTINCT && hasANull(by.key()))
        ? null
        : by.key();
  }

  /** Whether all of {@code by} is null in the row, or a part of it cannot be read. */
  public boolean lacksAKey(Row row) {
    return by.read(row) != KeyReader.Status.PRESENT || by.key().length() == step.by().size();
  }

  /** Whether this key has a null part, and the job does not say if such keys are equal. */
  public boolean isInDoubt(Row key) {
    return step.spec().nulls() == null && !step.by().isEmpty() && hasANull(key);
  }

  private static boolean hasANull(Row key) {
    for (int at = key.start(); at < key.end(); at = Fields.endOf(key.bytes(), at) + 1) {
      if (key.bytes()[at] == Fields.END) {
        return true;
      }
    }
    return false;
  }

  /** Whether {@code latest: _file} has to choose between files whose order nothing tells. */
  public boolean lacksAnOrder(long earlierOrigin, long laterOrigin) {
    int earlier = origins.fileOf(earlierOrigin);
    int later = origins.fileOf(laterOrigin);
    if (!step.spec().takesLastFile() || earlier == later || origins.isBrought(earlierOrigin)) {
      return false;
    }
    if (orderedPairs.size() > MOST_PAIRS) {
      orderedPairs.clear();
    }
    return !orderedPairs.computeIfAbsent(
        (long) earlier * rankOfFile.length + later,
        pair -> step.files().precedes(origins.files().get(earlier), origins.files().get(later)));
  }

  /**
   * Returns a sort key that is greater for a later version. Without {@code latest}, all are equal.
   */
  public SortKey lateness(Row row, SortKey into) {
    if (latest == null) {
      return step.spec().takesLastFile()
          ? into.set(rankOf(row.origin()), origins.asRead(row.origin()))
          : into.setLeast();
    }
    Row value = latest.of(row);
    return sortKeys.read(value.bytes(), value.start(), value.end() - 1, into)
        ? into
        : into.setLeast();
  }

  /** Open rows count as the earliest file. */
  private int rankOf(long origin) {
    return origins.isBrought(origin)
        ? -1
        : Objects.checkIndex(rankOfFile[origins.fileOf(origin)], rankOfFile.length);
  }

  /** Whether two rows are equal, comparing typed columns by value and the others byte for byte. */
  public boolean areIdentical(Row a, Row b) {
    return a.hasTheBytesOf(b)
        || (!comparesBytes
            && !differAsText(a, b)
            && byValue(a, one, oneView).hasTheBytesOf(byValue(b, other, otherView)));
  }

  /** Compares only the text columns, which tells most pairs apart without parsing a value. */
  private boolean differAsText(Row a, Row b) {
    for (int column = 0, atA = a.start(), atB = b.start(); column < typed.length; column++) {
      int endA = Fields.endOf(a.bytes(), atA);
      int endB = Fields.endOf(b.bytes(), atB);
      if (typed[column] == null && !Arrays.equals(a.bytes(), atA, endA, b.bytes(), atB, endB)) {
        return true;
      }
      atA = endA + 1;
      atB = endB + 1;
    }
    return false;
  }

  /** The names of the columns in which two rows differ. */
  public List<String> differences(Row a, Row b) {
    Row first = byValue(a, one, oneView);
    Row second = byValue(b, other, otherView);
    List<String> names = new ArrayList<>();
    for (int column = 0; column < typed.length; column++) {
      Projection ofFirst = new Projection(new int[] {column}, typed.length);
      Projection ofSecond = new Projection(new int[] {column}, typed.length);
      if (!ofFirst.of(first).hasTheBytesOf(ofSecond.of(second))) {
        names.add(step.columns().get(column).name());
      }
    }
    return names;
  }

  private Row byValue(Row row, Bytes fields, Row view) {
    if (comparesBytes) {
      return row;
    }
    fields.clear();
    int at = row.start();
    for (KeyNormalizer normalizer : typed) {
      int end = Fields.endOf(row.bytes(), at);
      if (normalizer == null || at == end || normalizer.isCanonical(row.bytes(), at, end)) {
        fields.add(row.bytes(), at, end + 1);
      } else {
        normalizer.normalize(row.bytes(), at, end, fields);
        fields.add(Fields.END);
      }
      at = end + 1;
    }
    return view.view(fields, row.origin());
  }
}
