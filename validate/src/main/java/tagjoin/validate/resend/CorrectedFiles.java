package tagjoin.validate.resend;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.data.row.MinHash;
import tagjoin.data.row.Origins;
import tagjoin.data.type.Column;
import tagjoin.plan.UniqueStep;
import tagjoin.plan.result.Check;
import tagjoin.plan.result.FilteredTable;
import tagjoin.plan.result.IngestResult;
import tagjoin.plan.result.IngestedTable.FileRead;
import tagjoin.plan.result.RecordsSketch;
import tagjoin.plan.unique.FileOrder;
import tagjoin.runtime.Engine;
import tagjoin.runtime.MapReduceJob;
import tagjoin.runtime.Resources;
import tagjoin.runtime.Splits;
import tagjoin.runtime.shuffle.BucketWriter;
import tagjoin.runtime.task.RowFile;
import tagjoin.spec.TableSpec;
import tagjoin.storage.Attempt;
import tagjoin.storage.StoredFile;
import tagjoin.validate.check.RepeatedFiles;
import tagjoin.validate.resend.SimilarFiles.Pair;

/**
 * Finds a corrected file that lies beside its original. Read together, the two would double most
 * rows; and under {@code unique}, the rows that the correction withdrew would still be published.
 *
 * <p>Sketches pick the {@link SimilarFiles}. On most nights there are none, and no job runs.
 * Otherwise one job counts their {@link SharedRows}.
 */
public record CorrectedFiles(
    TableSpec spec, IngestResult ingested, Engine engine, Attempt attempt) {
  private static final int SHARED_TENTHS = 9;
  private static final int ROWS_PER_BUCKET = 1 << 14;

  /** What every task knows. {@code unique} is null if rows are counted, and not keys. */
  record Settings(
      List<String> files,
      List<String> columns,
      List<Pair> pairs,
      @Nullable UniqueStep unique,
      Origins origins,
      int buckets,
      long bufferMemory) {
    /** The place in {@code files} of each file that is in a pair, by its name. */
    Map<String, Integer> pairedFiles() {
      return pairs.stream()
          .flatMap(pair -> Stream.of(pair.earlier(), pair.later()))
          .distinct()
          .collect(Collectors.toMap(files::get, file -> file));
    }
  }

  /** The files that are large enough to be compared; none if the check does not apply. */
  public List<FileRead> comparable() {
    List<FileRead> files =
        ingested.table(spec.name()).inputs().stream()
            .filter(file -> file.rows() >= FileRead.ROWS_TO_COMPARE)
            .toList();
    return files.size() < 2 || spec.checks().allowsRepeatedFiles() != null ? List.of() : files;
  }

  /** For a table without {@code unique}. Files that are the same have had their own message. */
  public Optional<Check> checkRows() throws IOException {
    List<FileRead> files = comparable();
    List<Pair> pairs =
        Stream.concat(
                SimilarFiles.among(files, file -> requireNonNull(file.sketch()).whole()).stream(),
                SimilarFiles.among(files, file -> requireNonNull(file.sketch()).used()).stream()
                    .filter(
                        pair ->
                            unreadColumnsMayAgree(
                                files.get(pair.earlier()), files.get(pair.later()))))
            .filter(pair -> mayShareMost(files.get(pair.earlier()), files.get(pair.later())))
            .toList();
    SharedRows.Counts counts = count(files, pairs, null);
    return sharingMost(pairs, counts)
        .mapToObj(
            i ->
                failed(
                    Message.of(
                        "%s and %s share %s in the columns that the job uses, so '%s' would have"
                            + " them twice. If one corrects the other, remove the earlier one.",
                        files.get(pairs.get(i).earlier()).name(),
                        files.get(pairs.get(i).later()).name(),
                        Phrases.count(counts.inPair[i], "row"),
                        spec.name())))
        .findFirst();
  }

  /** For files that look alike in the used columns, where one is Parquet with others unread. */
  private static boolean unreadColumnsMayAgree(FileRead one, FileRead other) {
    RecordsSketch first = requireNonNull(one.sketch());
    RecordsSketch second = requireNonNull(other.sketch());
    if (first.whole() != null && second.whole() != null) {
      return false;
    }
    return first.unread().stream()
        .noneMatch(bounds -> second.unread().stream().anyMatch(bounds::areApartFrom));
  }

  private static boolean mayShareMost(FileRead one, FileRead other) {
    return !requireNonNull(one.records()).matches(requireNonNull(other.records()))
        && isMost(Math.min(one.rows(), other.rows()), Math.max(one.rows(), other.rows()));
  }

  /** For a table with {@code unique}. {@code sketches} are of each file's keys, by its name. */
  public Optional<Check> checkKeys(UniqueStep step, Map<String, MinHash> sketches)
      throws IOException {
    FileOrder order = step.files();
    List<FileRead> files =
        comparable().stream()
            .sorted(
                Comparator.comparingInt(
                    file -> requireNonNull(order.positions().get(file.name())).rank()))
            .toList();
    if (files.isEmpty()) {
      return Optional.empty();
    }
    List<Pair> pairs = SimilarFiles.among(files, file -> sketches.get(file.name()));
    SharedRows.Counts counts = count(files, pairs, step);
    for (int i : sharingMost(pairs, counts).toArray()) {
      String earlier = files.get(pairs.get(i).earlier()).name();
      String later = files.get(pairs.get(i).later()).name();
      long onlyEarlier = counts.inFile[pairs.get(i).earlier()] - counts.inPair[i];
      long onlyLater = counts.inFile[pairs.get(i).later()] - counts.inPair[i];
      if (onlyEarlier > 0) {
        return Optional.of(withdrawn(earlier, later, counts.inPair[i], onlyEarlier));
      }
      if (onlyLater > 0 && !order.precedes(earlier, later)) {
        return Optional.of(withdrawn(later, earlier, counts.inPair[i], onlyLater));
      }
    }
    return Optional.of(
        new Check(
            RepeatedFiles.nameFor(spec),
            true,
            Message.of(
                "None of its %,d larger files is sent again with keys left out.", files.size())));
  }

  private Check withdrawn(String original, String correction, long shared, long withdrawn) {
    return failed(
        Message.of(
            "%s has %,d of the keys of %s, and lacks %,d. If it corrects that file, 'unique' would"
                + " still publish the rows that it withdrew, so remove %s.",
            correction, shared, original, withdrawn, original));
  }

  private Check failed(Message finding) {
    return new Check(
        RepeatedFiles.nameFor(spec),
        false,
        Message.of("%s %s", finding, RepeatedFiles.ifRight(spec)));
  }

  private static IntStream sharingMost(List<Pair> pairs, SharedRows.Counts counts) {
    return IntStream.range(0, pairs.size())
        .filter(
            i ->
                isMost(
                    counts.inPair[i],
                    Math.max(
                        counts.inFile[pairs.get(i).earlier()],
                        counts.inFile[pairs.get(i).later()])));
  }

  private static boolean isMost(long part, long whole) {
    return 10 * part >= SHARED_TENTHS * whole;
  }

  private SharedRows.Counts count(
      List<FileRead> files, List<Pair> pairs, @Nullable UniqueStep unique) throws IOException {
    SharedRows.Counts counts = new SharedRows.Counts(files.size(), pairs.size());
    if (pairs.isEmpty()) {
      return counts;
    }
    FilteredTable table = ingested.table(spec.name()).filteredTable();
    List<StoredFile> stored =
        Stream.of(table.rows(), table.filtered()).flatMap(rows -> rows.files().stream()).toList();
    Resources resources = engine.resources();
    long shuffled = table.all() * SharedRows.ENTRY_BYTES;
    double share = (double) shuffled / StoredFile.totalBytes(stored);
    int reducers = resources.reducersFor(shuffled);
    engine
        .run(
            new MapReduceJob(
                "compare the files of " + spec.name(),
                new Settings(
                    files.stream().map(FileRead::name).toList(),
                    Column.names(ingested.table(spec.name()).columns()),
                    pairs,
                    unique,
                    ingested.origins(),
                    BucketWriter.count(
                        table.all() / ROWS_PER_BUCKET, reducers, resources.bufferMemory()),
                    resources.bufferMemory()),
                SharedRowsMapper.class,
                Splits.inOrder(RowFile.of(stored, attempt.work()), share, resources),
                new MapReduceJob.Reduce(SharedRowsReducer.class, reducers, share),
                List.of()),
            attempt)
        .reduceSummaries(SharedRows.Counts.class)
        .forEach(counts::add);
    return counts;
  }
}
