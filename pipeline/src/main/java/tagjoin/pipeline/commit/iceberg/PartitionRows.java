package tagjoin.pipeline.commit.iceberg;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expression;
import tagjoin.catalog.IcebergTypes;
import tagjoin.catalog.TableSnapshot;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.Column;
import tagjoin.formats.codec.Damage;
import tagjoin.formats.parquet.ParquetRange;
import tagjoin.formats.parquet.read.ParquetBatches.Rows;
import tagjoin.formats.parquet.read.ParquetFile;
import tagjoin.pipeline.commit.RunFiles;
import tagjoin.report.Report;
import tagjoin.spec.IcebergTable;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;
import tagjoin.validate.checksum.RowSum;
import tagjoin.validate.proof.output.ReadBack;

/**
 * Whose rows a partition holds now, by its data files and the report of the output that was
 * published there.
 */
enum PartitionRows {
  /** The very files that tagjoin wrote, or no rows where it published none. */
  AS_PUBLISHED,
  /** The same rows in other files, as after a compaction. */
  REWRITTEN,
  /** Only tagjoin's files, but some are gone, have deletes or are those of an earlier run. */
  REDUCED,
  /** Some rows are not known to be tagjoin's. */
  FOREIGN;

  /** {@code published} is empty if tagjoin has published nothing there. */
  static PartitionRows of(Table table, IcebergTable output, Optional<RunFiles> published)
      throws IOException {
    List<FileScanTask> files = TableSnapshot.scan(table, output);
    if (published.isEmpty()) {
      return files.isEmpty() ? AS_PUBLISHED : FOREIGN;
    }
    RunFiles run = published.get();
    Set<String> ours = run.parts().stream().map(StoredFile::path).collect(Collectors.toSet());
    Set<String> found =
        files.stream()
            .map(task -> StringUtils.substringAfterLast(task.file().location(), '/'))
            .collect(Collectors.toSet());
    boolean hasDeletes = files.stream().anyMatch(task -> !task.deletes().isEmpty());
    // A file that was added twice has its rows twice.
    if (found.size() == files.size()
        && files.stream().allMatch(task -> isOfSomeRun(task.file().location(), run))) {
      return found.equals(ours) && !hasDeletes ? AS_PUBLISHED : REDUCED;
    }
    boolean mayBeTheSame =
        !hasDeletes
            && files.stream()
                .allMatch(
                    task ->
                        task.file().format() == FileFormat.PARQUET
                            && task.residual().op() == Expression.Operation.TRUE)
            && files.stream().mapToLong(task -> task.file().recordCount()).sum()
                == run.report().outputRows();
    return mayBeTheSame && haveTheChecksumOf(run, files, table.schema()) ? REWRITTEN : FOREIGN;
  }

  /**
   * Whether this run or an earlier one for the partition wrote the file. A rollback brings back the
   * earlier ones.
   */
  private static boolean isOfSomeRun(String location, RunFiles run) {
    Path file = new Path(location);
    return Upload.isNameOfAPart(file.getName())
        && (run.parts().stream().anyMatch(part -> part.path().equals(file.getName()))
            || file.getParent().toUri().getPath().equals(run.partsFolder().toUri().getPath()));
  }

  /** Reads the files. A value in a column that was added since is someone else's too. */
  private static boolean haveTheChecksumOf(RunFiles run, List<FileScanTask> files, Schema schema)
      throws IOException {
    Report.Iceberg published = requireNonNull(run.report().iceberg());
    List<Integer> added =
        IcebergTypes.fieldsOf(schema).stream()
            .map(flat -> flat.field().fieldId())
            .filter(
                id ->
                    !published.fieldIds().contains(id)
                        && !files.get(0).spec().identitySourceIds().contains(id))
            .toList();
    RowSum found = new RowSum();
    for (FileScanTask task : files) {
      Path path = new Path(task.file().location());
      try (ParquetFile file = new ParquetFile(Storage.of(path, run.fs().getConf()), path)) {
        if (added.stream()
            .map(file::columnWithId)
            .anyMatch(at -> at >= 0 && file.mayHaveValuesIn(at))) {
          return false;
        }
        List<Integer> positions = published.fieldIds().stream().map(file::columnWithId).toList();
        List<Column> columns =
            positions.stream()
                .map(at -> at < 0 ? Column.string("") : file.columns().get(at))
                .toList();
        new ParquetRange(path, path.getName(), positions, new Rows(0, file.rows(), 0), 0, 0)
            .readFrom(file)
            .readInto(new ReadBack(columns, published.sides(), found));
      } catch (IOException | RuntimeException e) {
        throw Damage.of(task.file().location(), "Parquet", e);
      }
    }
    return checksumOf(found).equals(published.checksum());
  }

  /** As the report has it. */
  static String checksumOf(RowSum rows) {
    return HexFormat.of().toHexDigits(rows.checksum());
  }

  /** How the rows differ from the published ones, if they do. */
  List<String> problems() {
    return switch (this) {
      case AS_PUBLISHED, REWRITTEN -> List.of();
      case REDUCED -> List.of("some of its rows were deleted, or it was rolled back");
      case FOREIGN ->
          List.of(
              "it has other files, and they are not known to hold just the published rows, so they"
                  + " must be deleted before a replace");
    };
  }

  void checkOnlyOurs(IcebergTable output) {
    if (this == FOREIGN) {
      throw TagjoinException.wrongJob(
          "%s holds rows that tagjoin did not publish, or that someone has changed since, which"
              + " even --replace will not delete. It was left as it is. Delete its rows yourself,"
              + " or choose another output.",
          output);
    }
  }
}
