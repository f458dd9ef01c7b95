package tagjoin.formats.parquet;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import tagjoin.data.type.ColumnType;
import tagjoin.formats.parquet.read.ParquetBatches;
import tagjoin.formats.parquet.read.ParquetBatches.ColumnRead;
import tagjoin.formats.parquet.read.ParquetBatches.Rows;
import tagjoin.formats.parquet.read.ParquetFile;

/**
 * Rows of an input file that ingest has checked and not copied, so that later stages read them in
 * place.
 *
 * @param name what messages call the file
 * @param columns for each of the table's columns, its position in the file; negative for a null
 * @param offset about where in the file the rows start, so that a task can run near them
 * @param bytes about how large the rows would be as blocks
 */
public record ParquetRange(
    Path file, String name, List<Integer> columns, Rows rows, long offset, long bytes) {
  /** Every row of a part, in its first {@code width} columns. */
  public static ParquetRange whole(Path part, ParquetFile open, int width) {
    return new ParquetRange(
        part,
        part.getName(),
        IntStream.range(0, width).boxed().toList(),
        new Rows(0, open.rows(), 0),
        0,
        0);
  }

  public long count() {
    return rows.to() - rows.from();
  }

  /** Reads the rows from {@code open}, which is {@link #file}. */
  public ParquetBatches readFrom(ParquetFile open) {
    List<ColumnRead> reads =
        columns.stream()
            .map(
                at ->
                    new ColumnRead(
                        at, at < 0 ? ColumnType.STRING : open.columns().get(at).type(), true))
            .toList();
    return new ParquetBatches(open, reads, rows, false);
  }

  /** Cuts it into equal parts of at most about {@code mostBytes}. */
  public List<ParquetRange> cut(long mostBytes) {
    long parts = Math.min(count(), 1 + bytes / mostBytes);
    List<ParquetRange> all = new ArrayList<>();
    for (long part = 0; part < parts; part++) {
      long start = count() * part / parts;
      all.add(part(start, count() * (part + 1) / parts - start));
    }
    return all;
  }

  /** The rows that make up about {@code length} of its bytes, from {@code position} on. */
  public ParquetRange sample(long position, long length) {
    double rowsPerByte = (double) count() / bytes;
    long start = Math.min(count() - 1, (long) (position * rowsPerByte));
    return part(start, Math.min(count() - start, 1 + (long) (length * rowsPerByte)));
  }

  private ParquetRange part(long start, long count) {
    Rows some =
        new Rows(rows.from() + start, rows.from() + start + count, rows.firstOrigin() + start);
    return new ParquetRange(
        file, name, columns, some, offset, (long) Math.ceil((double) bytes * count / count()));
  }

  /** The same rows, with nulls in all but the {@code wanted} columns. */
  public ParquetRange only(IntPredicate wanted) {
    List<Integer> some =
        IntStream.range(0, columns.size())
            .mapToObj(i -> wanted.test(i) ? columns.get(i) : -1)
            .toList();
    return new ParquetRange(file, name, some, rows, offset, bytes);
  }
}
