package tagjoin.report;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The report of one run, which is stored as {@code _report.json} and returned by the Java API. It
 * holds counts, names and places but no values from the data, since people who may not see the rows
 * can read it.
 *
 * <p>These records are a stored format, so they are kept apart from the classes that compute the
 * numbers. In JSON, each component's name is in snake case, as in {@code error_kind}.
 *
 * @param format the version of the stored format
 * @param job the job's name
 * @param from the name of the first join's left table; null if the run ended before the job was
 *     read, and in reports of release 0.1.0
 * @param params the value of each job parameter, by name; null in reports of release 0.1.0
 * @param started when the run began, in UTC, as in {@code 2026-01-31T02:00:00Z}; null in reports of
 *     release 0.1.0
 * @param status {@code published}; {@code blocked} if the data was not fit to publish; {@code
 *     failed}; or {@code staged} if the run was asked to stop before publishing
 * @param error why nothing was published; null if the run went well
 * @param errorKind what is at fault: {@code data} (exit code 3), {@code job} (2) or {@code system}
 *     (1); null if the run went well
 * @param errorCode a stable name for the cause, such as {@code missing_input}; null if the run went
 *     well, and in reports of releases before 0.3.0
 * @param tables the counts of each input table, by name; empty if ingest did not finish
 * @param joins the counts of each join, in the job's order; empty if the joins were not validated
 * @param checks the result of each check and proof
 * @param warnings every warning and piece of advice, with values from the data withheld
 * @param seconds how long each finished stage took, by the stage's name
 * @param provenance what the output was made from; null unless it was published
 * @param replaced the runs whose output this one took the place of, the earliest first; null unless
 *     it was published, and in reports of releases before 0.3.0
 * @param output the output's columns and file format; null if the joins were not validated
 * @param iceberg where the rows are; null unless they were published in an Iceberg table
 * @param files every published file except this report and {@code _SUCCESS}; in the report of a run
 *     that stopped, the receipts in its work folder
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
    @Nullable List<Replaced> replaced,
    @Nullable Output output,
    @Nullable Iceberg iceberg,
    List<File> files) {

  /**
   * What an output was made from. A later run compares this with its own to find out whether the
   * output is up to date.
   *
   * @param fingerprint a digest of the input files' versions and the job's settings
   * @param series a digest that is the same for every run of one job, whatever its parameters
   * @param build the version and build time of the code that published the output
   * @param inputs the version of each input file, by the file's name: a text that changes whenever
   *     the file does; null in reports of release 0.1.0
   */
  public record Provenance(
      String fingerprint, String series, String build, @Nullable Map<String, String> inputs) {}

  /**
   * A run whose output a later run replaced.
   *
   * @param started when it began; null if release 0.1.0 published it
   * @param rows the rows that it published
   * @param fingerprint its {@link Provenance#fingerprint}
   */
  public record Replaced(@Nullable String started, long rows, String fingerprint) {}

  /**
   * What became of one table's records. Each record has exactly one of seven fates, so {@code read
   * = rows + rejected + blank + skipped + duplicate + superseded + filtered}.
   *
   * @param read the records read; null in reports of release 0.1.0, so prefer {@link #records}
   * @param rows the records that were kept as rows for the joins
   * @param rejected the malformed records, which are kept in {@code _rejected}
   * @param blank the records that were empty, or held only separators
   * @param skipped the records of a footer, and those that {@code skip_rows} dropped
   * @param duplicate the rows that {@code unique} dropped as identical to a row that it kept
   * @param superseded the rows that {@code unique} dropped because a later row has their key
   * @param filtered the rows that {@code where} took out
   * @param filteredKept true if those are in {@code _dropped}, under {@code keep_filtered};
   *     otherwise null
   * @param rejectedReasons the number of rejected records by reason, such as {@code too_few_fields}
   * @param forms the dialects in which the table's files were read
   * @param inputs the files that were read; null in reports of release 0.1.0
   * @param skippedFiles the files that were found but not read
   * @param latestFile under {@code latest: _file}, the file whose rows supersede those of the other
   *     files; otherwise null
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
      @Nullable Boolean filteredKept,
      Map<String, Long> rejectedReasons,
      List<Form> forms,
      @Nullable List<Input> inputs,
      List<String> skippedFiles,
      @Nullable String latestFile) {
    /** Returns the number of records read, even if the report lacks {@code read}. */
    public long records() {
      return rows + rejected + blank + skipped + dropped() + filtered;
    }

    /**
     * Returns the number of rows that {@code unique} dropped, which are kept in {@code _dropped}.
     */
    public long dropped() {
      return duplicate + superseded;
    }
  }

  /**
   * One input file of a table. A file under 1 KiB has no digests, since its content could be
   * guessed from them.
   *
   * @param path the file's name, as messages give it
   * @param bytes the file's size
   * @param rows the rows that it gave, before {@code unique} and {@code where}
   * @param digest a digest of its decompressed content; null for a small file
   * @param recordsDigest a digest of its records in the columns that the job uses, which does not
   *     depend on their order; null if no check compares the table's files, and in reports of
   *     releases before 0.3.0
   * @param unusedDigests digests that cover the other columns, by the name of their method; null if
   *     there are none
   */
  public record Input(
      String path,
      long bytes,
      long rows,
      @Nullable String digest,
      @Nullable String recordsDigest,
      @Nullable Map<String, String> unusedDigests) {}

  /**
   * A group of a table's files that were read in the same dialect.
   *
   * @param form the dialect in words, as in "UTF-8, commas, header on line 1"
   * @param files the number of files in the group
   * @param first the name of the first of them
   */
  public record Form(String form, int files, String first) {}

  /**
   * How one join ran, and what matched.
   *
   * @param table the name of the right table, which also names the join
   * @param type the join type, such as {@code inner} or {@code left}
   * @param strategy how it ran: {@code broadcast}, {@code repartition} or {@code bucketed}
   * @param strategyReason why that strategy was chosen, in words
   * @param outputRows the rows that the join produced
   * @param reducerRows the rows that each reducer was sent or, in a broadcast join, that each map
   *     task read; uneven numbers show skew
   * @param spilledRows the right rows that were spilled to disk; under {@code as_of}, those of both
   *     sides
   * @param left the counts of the left input, which from the second join on is the result of the
   *     join before
   * @param right the counts of the right table
   * @param rules one for each rule of {@code match}, in order; null without that setting
   * @param compare what {@code compare} found; null if the join lacks that setting
   * @param carry the rows that wait; null if the join lacks that setting
   */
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
      @Nullable List<Rule> rules,
      @Nullable Compared compare,
      @Nullable Carry carry) {}

  /**
   * What one rule of a join's {@code match} matched.
   *
   * @param name the rule's
   * @param matches how many matches it made
   * @param leftRows the left rows in those matches
   * @param rightRows the right rows in those matches
   */
  public record Rule(String name, long matches, long leftRows, long rightRows) {}

  /**
   * The rows that a join's {@code carry} took from the night before, and those that it leaves open.
   *
   * @param night this run's night, as in {@code 2026-01-31}
   * @param from the night whose open rows it took; null if it starts a chain
   * @param fromStarted when the run that published that night began
   * @param nights how many nights the chain had when it ran, with this one and any that were
   *     deleted since
   * @param brought the open rows that it took
   * @param broughtDigest the {@code openDigest} of the night that it took them from
   * @param dropped those of the brought rows that {@code unique} dropped. They are in {@code
   *     _dropped}, and not in their table's counts
   * @param open the rows that wait, which are kept in {@code _open}
   * @param openDigest a digest of those rows; empty if there are none
   * @param openByAge how many of them have waited how many days; tonight's have waited 0
   * @param expired those of the unmatched rows that could wait, and have waited as long as they may
   * @param left under {@code match}, the left's share of those counts; otherwise null
   * @param right the same for the right
   */
  public record Carry(
      String night,
      @Nullable String from,
      @Nullable String fromStarted,
      int nights,
      long brought,
      String broughtDigest,
      long dropped,
      long open,
      String openDigest,
      Map<Integer, Long> openByAge,
      long expired,
      @Nullable Waiting left,
      @Nullable Waiting right) {
    /**
     * Returns the left rows' share of the counts, which is all of them except under {@code match}.
     */
    public Waiting ofLeft() {
      return left != null
          ? left
          : new Waiting(brought, open, openByAge.getOrDefault(0, 0L), expired);
    }

    /** Returns the right rows' share of the counts, which is none except under {@code match}. */
    public Waiting ofRight() {
      return right != null ? right : new Waiting(0, 0, 0, 0);
    }

    /** Returns the days that the oldest open row has waited, or 0 if none is open. */
    public int oldest() {
      return openByAge.keySet().stream().max(Integer::compare).orElse(0);
    }
  }

  /**
   * One side's share of a {@link Carry}.
   *
   * @param brought the open rows that it took
   * @param open the rows that wait
   * @param openNew those of them that came tonight
   * @param expired the rows that have waited as long as they may
   */
  public record Waiting(long brought, long open, long openNew, long expired) {}

  /**
   * What a join's {@code compare} found in the matched pairs of rows.
   *
   * @param same the pairs that are equal in every compared column
   * @param tolerated the pairs that differ, but only within the tolerances
   * @param different the pairs in which at least one cell differs beyond its tolerance
   * @param columns the number of differing cells in each compared column, by name
   * @param leftOnlyColumns under {@code all}, the left's columns that the right lacks
   * @param rightOnlyColumns under {@code all}, the right's columns that the left lacks
   */
  public record Compared(
      long same,
      long tolerated,
      long different,
      Map<String, Long> columns,
      List<String> leftOnlyColumns,
      List<String> rightOnlyColumns) {
    /** Returns the number of differing cells in all columns. */
    public long cells() {
      return columns.values().stream().mapToLong(Long::longValue).sum();
    }
  }

  /**
   * The counts of one input of a join.
   *
   * @param rows the rows on this side, which equal {@code matched + unmatched}, plus any that are
   *     open under {@link Carry}
   * @param matched the rows that found at least one partner
   * @param unmatched the rows that found none, which are kept in {@code _unmatched}
   * @param nullKey those of the unmatched rows whose key is null
   * @param reasons the number of unmatched rows by reason, such as {@code absent} or {@code
   *     letter_case}; these add up to {@code unmatched}
   * @param repeatedKeys the number of keys that more than one row of this side has
   */
  public record JoinSide(
      long rows,
      long matched,
      long unmatched,
      long nullKey,
      Map<String, Long> reasons,
      long repeatedKeys) {}

  /**
   * The result of one check or proof.
   *
   * @param name its name, as in {@code orders.max_rejected}, which is also what {@code --accept}
   *     takes
   * @param passed whether it lets the output be published; also true if it was accepted or could
   *     not run
   * @param checked false if it could not run, as on a job's first night; null in reports of
   *     releases before 0.3.0
   * @param accepted whether it failed and {@code --accept} let it through
   * @param finding what it found, in words
   */
  public record CheckResult(
      String name, boolean passed, @Nullable Boolean checked, boolean accepted, String finding) {}

  /**
   * What a program needs to know to read the output's parts.
   *
   * @param rows the rows in all parts together
   * @param columns the names of the columns, in order
   * @param types the type of each column in Parquet; null for CSV, in which all are text
   * @param layout a digest of the settings that decide the columns; null in reports of release
   *     0.1.0
   * @param format {@code csv} or {@code parquet}
   * @param compression the codec, such as {@code none} or {@code gzip}
   * @param delimiter in CSV, the character between fields
   * @param header in CSV, whether each part starts with the column names
   * @param nullText in CSV, the text that stands for null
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

  /**
   * An output in an Iceberg table. Its report and receipts lie in a folder of their own.
   *
   * @param name the table's and the partition's, as in {@code sales.orders/day=2026-01-31}
   * @param parts the folder of the table's data files that the run wrote
   * @param fieldIds the id that each of the output's columns has in the table
   * @param sides a letter for each column: L if the last join took it from the left, R if from the
   *     right, and S for {@code _status}
   * @param checksum of the rows, as the proof computed it from those sides. It stays the same when
   *     the table is compacted
   */
  public record Iceberg(
      String name, String parts, List<Integer> fieldIds, String sides, String checksum) {}

  /**
   * One file that the run wrote.
   *
   * @param path its path, relative to the folder that holds the report, or for a part in an Iceberg
   *     table to {@link Iceberg#parts}
   * @param bytes its size
   * @param crc32c the CRC-32C of its content, as eight hexadecimal digits
   */
  public record File(String path, long bytes, String crc32c) {}

  public Report {
    // Gson passes null for a missing field, and a file that lacks one of these is not a report.
    requireNonNull(job);
    requireNonNull(status);
    requireNonNull(tables);
    joins = List.copyOf(joins);
    checks = List.copyOf(checks);
    files = List.copyOf(files);
  }

  /** Returns the names of the checks that failed and that {@code --accept} let through. */
  public List<String> accepted() {
    return checks.stream().filter(CheckResult::accepted).map(CheckResult::name).distinct().toList();
  }

  /** Returns the number of rows in the output, or 0 if the run did not get that far. */
  public long outputRows() {
    return output == null ? 0 : output.rows;
  }

  /**
   * Returns what the one join with {@code carry} did, if the job has one and the run got that far.
   */
  public Optional<Carry> carry() {
    return joins.stream().map(Join::carry).filter(Objects::nonNull).findFirst();
  }

  /** Returns the number of rows in one table's {@code _dropped}. */
  public long droppedRows(String table) {
    Table own = requireNonNull(tables.get(table));
    return own.dropped()
        + (own.filteredKept == null ? 0 : own.filtered)
        + (table.equals(from) ? carry().map(Carry::dropped).orElse(0L) : 0);
  }
}
