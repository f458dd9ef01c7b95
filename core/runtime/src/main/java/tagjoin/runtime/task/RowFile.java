package tagjoin.runtime.task;

import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.formats.parquet.ParquetRange;
import tagjoin.storage.StoredFile;

/**
 * Some rows as a map task is given them: a SequenceFile, or a range of an input file.
 *
 * @param inPlace null for a SequenceFile
 */
public record RowFile(Path file, long bytes, @Nullable ParquetRange inPlace) implements InputItem {
  public RowFile(Path file, long bytes) {
    this(file, bytes, null);
  }

  public static List<RowFile> of(List<StoredFile> files, Path work) {
    return of(files, List.of(), work);
  }

  public static List<RowFile> of(List<StoredFile> files, List<ParquetRange> inPlace, Path work) {
    return Stream.concat(
            inPlace.stream().map(range -> new RowFile(range.file(), range.bytes(), range)),
            files.stream().map(file -> new RowFile(file.in(work), file.bytes())))
        .toList();
  }

  @Override
  public long start() {
    return inPlace == null ? 0 : inPlace.offset();
  }
}
