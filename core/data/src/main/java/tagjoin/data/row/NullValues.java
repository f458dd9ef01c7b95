package tagjoin.data.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.data.type.ColumnType;
import tagjoin.data.value.ValueCodec;

/** Replaces the values that stand for null, such as "NULL" or "N/A", with real nulls. */
public final class NullValues {
  private final byte[][] values;
  private final long[] firstBytes;
  private final Bytes scratch = new Bytes();
  private final Row cleared = new Row();

  /** The empty string among {@code values} means {@link Fields#EMPTY}. */
  public NullValues(Collection<String> values) {
    this(values, List.of());
  }

  /** Also replaces each binary cell of one of the {@code types} that prints as such a value. */
  public NullValues(Collection<String> values, Collection<ColumnType> types) {
    Stream<byte[]> texts =
        values.stream().map(v -> v.isEmpty() ? new byte[] {Fields.EMPTY} : v.getBytes(UTF_8));
    Stream<byte[]> cells =
        types.stream()
            .distinct()
            .flatMap(type -> values.stream().flatMap(value -> cellOf(type, value)));
    this.values = Stream.concat(texts, cells).toArray(byte[][]::new);
    this.firstBytes =
        Arrays.stream(this.values).mapToLong(value -> Swar.repeated(value[0])).distinct().toArray();
  }

  private static Stream<byte[]> cellOf(ColumnType type, String value) {
    ValueCodec codec = ValueCodec.of(type);
    Bytes cell = Bytes.of(value);
    if (value.isEmpty()
        || !codec.parse(cell.array(), 0, cell.length())
        || !codec.toString().equals(value)) {
      return Stream.of();
    }
    cell.clear();
    codec.write(cell);
    return Stream.of(Arrays.copyOf(cell.array(), cell.length()));
  }

  /** {@code row} itself if it has no such value; else a copy that is valid until the next call. */
  public Row clear(Row row) {
    for (long first : firstBytes) {
      if (Swar.contains(row.bytes(), row.start(), row.end(), first)) {
        return clearFieldByField(row);
      }
    }
    return row;
  }

  private Row clearFieldByField(Row row) {
    scratch.clear();
    int copied = row.start();
    for (int at = row.start(); at < row.end(); ) {
      int end = Fields.endOf(row.bytes(), at);
      if (standsForNull(row.bytes(), at, end)) {
        scratch.add(row.bytes(), copied, at);
        copied = end;
      }
      at = end + 1;
    }
    scratch.add(row.bytes(), copied, row.end());
    return cleared.view(scratch, row.origin());
  }

  private boolean standsForNull(byte[] bytes, int start, int end) {
    for (byte[] value : values) {
      if (value.length == end - start && Arrays.equals(bytes, start, end, value, 0, value.length)) {
        return true;
      }
    }
    return false;
  }
}
