package tagjoin.report;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * {@code _report.json}. Others may read it, so it holds no values from the data. Its records are a
 * stored format: they are kept apart from the classes that compute the figures.
 *
 * @param from null in reports of release 0.1.0, as are {@code params} and {@code started}
 * @param errorCode a stable name for the cause, such as missing_input; null if the run went well,
 *     and in reports of releases before 0.3.0
 * @param provenance null unless the output was published
 * @param files all that was published beside this report and {@code _SUCCESS}; in a work folder,
 *     the receipts
 */
public record Report(
    int format,
    String job,
    @Nullable String from,
    @Nullable Map<String, String> params,
    @Nullable String started,
    String status,
    @Nullable String error,
    @Nullable String errorKind,
    @Nullable String errorCode,
    Map<String, Table> tables,
    List<Join> joins,
    List<CheckResult> checks,
    List<String> warnings,
    Map<String, Double> seconds,
    @Nullable Provenance provenance,
    @Nullable Output output,
    List<File> files) {

  /**
   * What an output was made from.
   *
   * @param fingerprint of the inputs and settings
   * @param series the same for every run of one job, whatever its parameters
   * @param build of the code
   * @param inputs by each input file's name, a text that changes with the file; null in reports of
   *     release 0.1.0
   */
  public record Provenance(
      String fingerprint, String series, String build, @Nullable Map<String, String> inputs) {}

  /**
   * Read is the sum of the seven fates. Release 0.1.0 wrote neither {@code read} nor {@code
   * inputs}.
   *
   * @param latestFile under {@code latest: _file}, the one whose rows beat those of the others
   */
  public record Table(
      @Nullable Long read,
      long rows,
      long rejected,
      long blank,
      long skipped,
      long duplicate,
      long superseded,
      long filtered,
      Map<String, Long> rejectedReasons,
      List<Form> forms,
      @Nullable List<Input> inputs,
      List<String> skippedFiles,
      @Nullable String latestFile) {
    /** Also for a report that lacks {@code read}. */
    public long records() {
      return rows + rejected + blank + skipped + dropped() + filtered;
    }

    public long dropped() {
      return duplicate + superseded;
    }
  }

  /**
   * One file of a table, and the rows that it gave. A small one has no digests, which could give it
   * away.
   *
   * @param digest of its unpacked content
   * @param recordsDigest of its records in the used columns, in any order; null if no check
   *     compares the table's files, and in reports of releases before 0.3.0
   * @param unusedDigests digests that cover the other columns; null if there are none
   */
  public record Input(
      String path,
      long bytes,
      long rows,
      @Nullable String digest,
      @Nullable String recordsDigest,
      @Nullable Map<String, String> unusedDigests) {}

  /** How some of a table's files were read. */
  public record Form(String form, int files, String first) {}

  /** One join. {@code compare} is null unless it has that setting. */
  public record Join(
      String table,
      String type,
      String strategy,
      String strategyReason,
      long outputRows,
      List<Long> reducerRows,
      long spilledRows,
      JoinSide left,
      JoinSide right,
      @Nullable Compared compare) {}

  /**
   * The pairs by their status.
   *
   * @param columns how many cells differ in each
   * @param leftOnlyColumns under {@code all}, those that the right lacks
   */
  public record Compared(
      long same,
      long tolerated,
      long different,
      Map<String, Long> columns,
      List<String> leftOnlyColumns,
      List<String> rightOnlyColumns) {
    public long cells() {
      return columns.values().stream().mapToLong(Long::longValue).sum();
    }
  }

  /** Rows = matched + unmatched, and the reasons add up to unmatched. */
  public record JoinSide(
      long rows,
      long matched,
      long unmatched,
      long nullKey,
      Map<String, Long> reasons,
      long repeatedKeys) {}

  /**
   * One check.
   *
   * @param passed whether it lets the output be published
   * @param checked false if it could not run; null in reports of releases before 0.3.0
   * @param accepted whether it failed and was let through
   */
  public record CheckResult(
      String name, boolean passed, @Nullable Boolean checked, boolean accepted, String finding) {}

  /**
   * What a reader of the parts needs to know.
   *
   * @param types of the columns in Parquet, and null for CSV, where all are text
   * @param layout a digest of the settings that decide the columns; null in reports of release
   *     0.1.0
   */
  public record Output(
      long rows,
      List<String> columns,
      @Nullable List<String> types,
      @Nullable String layout,
      String format,
      String compression,
      char delimiter,
      boolean header,
      String nullText) {}

  /** One file, by its path from the output's folder, with its CRC-32C in hexadecimal. */
  public record File(String path, long bytes, String crc32c) {}

  public Report {
    // Gson leaves null what a file lacks, and such a file is no report of ours.
    requireNonNull(job);
    requireNonNull(status);
    requireNonNull(tables);
    joins = List.copyOf(joins);
    checks = List.copyOf(checks);
    files = List.copyOf(files);
  }

  public List<String> accepted() {
    return checks.stream().filter(CheckResult::accepted).map(CheckResult::name).distinct().toList();
  }

  public long outputRows() {
    return output == null ? 0 : output.rows;
  }
}
