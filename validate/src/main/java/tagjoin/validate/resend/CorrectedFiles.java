package tagjoin.validate.resend;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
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
import tagjoin.spec.CheckType;
import tagjoin.spec.TableSpec;
import tagjoin.storage.Attempt;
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

  /** The settings of every task. {@code unique} is null if rows are counted, and not keys. */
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

  /** Two files by name, with the numbers of rows or keys that both have and that only one has. */
  private record Shared(
      String earlier, String later, long inBoth, long onlyEarlier, long onlyLater) {}

  /** The files that are large enough to be compared; none if the check does not apply. */
  public List<FileRead> comparable() {
    List<FileRead> files =
        ingested.table(spec.name()).inputs().stream()
            .filter(file -> file.rows() >= FileRead.ROWS_TO_COMPARE)
            .toList();
    return files.size() < 2 || spec.checks().allowsRepeatedFiles() != null ? List.of() : files;
  }

  /** Checks a table without {@code unique}. Identical files are left to {@link RepeatedFiles}. */
  public Optional<Check> checkRows() throws IOException {
    List<FileRead> files = comparable();
    List<Pair> pairs =
        new ArrayList<>(SimilarFiles.among(files, file -> requireNonNull(file.sketch()).whole()));
    SimilarFiles.among(files, file -> requireNonNull(file.sketch()).used()).stream()
        .filter(pair -> unreadColumnsMayAgree(files.get(pair.earlier()), files.get(pair.later())))
        .forEach(pairs::add);
    pairs.removeIf(pair -> !mayShareMost(files.get(pair.earlier()), files.get(pair.later())));
    return sharingMost(files, pairs, null).stream().findFirst().map(this::doubled);
  }

  private Check doubled(Shared pair) {
    return RepeatedFiles.failed(
        spec,
        Message.of(
            "%s and %s share %s in the columns that the job uses, so '%s' would have"
                + " them twice. If one corrects the other, remove the earlier one.",
            pair.earlier, pair.later, Phrases.count(pair.inBoth, "row"), spec.name()));
  }

  /**
   * Whether two files that look alike in the used columns may also agree in the others, when one is
   * Parquet and those were not read.
   */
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

  /** Checks a table with {@code unique}. {@code sketches} are of each file's keys, by its name. */
  public Optional<Check> checkKeys(UniqueStep step, Map<String, MinHash> sketches)
      throws IOException {
    FileOrder order = step.files();
    List<FileRead> files = new ArrayList<>(comparable());
    files.sort(
        Comparator.comparingInt(file -> requireNonNull(order.positions().get(file.name())).rank()));
    if (files.isEmpty()) {
      return Optional.empty();
    }
    List<Pair> pairs = SimilarFiles.among(files, file -> sketches.get(file.name()));
    for (Shared pair : sharingMost(files, pairs, step)) {
      if (pair.onlyEarlier > 0) {
        return Optional.of(withdrawn(pair.earlier, pair.later, pair.inBoth, pair.onlyEarlier));
      }
      if (pair.onlyLater > 0 && !order.precedes(pair.earlier, pair.later)) {
        return Optional.of(withdrawn(pair.later, pair.earlier, pair.inBoth, pair.onlyLater));
      }
    }
    Message found =
        Message.of(
            "None of its %,d larger files looks like a correction of another with keys removed.",
            files.size());
    return Optional.of(new Check(CheckType.REPEATED_FILES, spec.name(), true, found));
  }

  private Check withdrawn(String original, String correction, long shared, long withdrawn) {
    return RepeatedFiles.failed(
        spec,
        Message.of(
            "%s has %,d of the keys of %s, and lacks %,d. If it corrects that file, 'unique' would"
                + " still publish the rows that the correction removed, so remove %s.",
            correction, shared, original, withdrawn, original));
  }

  /** Counts what each pair shares, and returns those that share most of the larger file. */
  private List<Shared> sharingMost(
      List<FileRead> files, List<Pair> pairs, @Nullable UniqueStep unique) throws IOException {
    List<String> names = files.stream().map(FileRead::name).toList();
    SharedRows.Counts counts = new SharedRows.Counts(files.size(), pairs.size());
    if (!pairs.isEmpty()) {
      engine
          .run(job(names, pairs, unique), attempt)
          .reduceSummaries(SharedRows.Counts.class)
          .forEach(counts::add);
    }
    List<Shared> found = new ArrayList<>();
    for (int i = 0; i < pairs.size(); i++) {
      int earlier = pairs.get(i).earlier();
      int later = pairs.get(i).later();
      long inBoth = counts.inPair[i];
      long onlyEarlier = counts.inFile[earlier] - inBoth;
      long onlyLater = counts.inFile[later] - inBoth;
      if (isMost(inBoth, inBoth + Math.max(onlyEarlier, onlyLater))) {
        found.add(new Shared(names.get(earlier), names.get(later), inBoth, onlyEarlier, onlyLater));
      }
    }
    return found;
  }

  private static boolean isMost(long part, long whole) {
    return 10 * part >= SHARED_TENTHS * whole;
  }

  private MapReduceJob job(List<String> names, List<Pair> pairs, @Nullable UniqueStep unique) {
    FilteredTable table = ingested.table(spec.name()).filteredTable();
    List<RowFile> stored =
        Stream.of(table.rows(), table.filtered())
            .flatMap(rows -> RowFile.of(rows.files(), rows.inPlace(), attempt.work()).stream())
            .toList();
    Resources resources = engine.resources();
    long shuffled = table.all() * SharedRows.ENTRY_BYTES;
    double share = (double) shuffled / stored.stream().mapToLong(RowFile::bytes).sum();
    int reducers = resources.reducersFor(shuffled);
    long memory = resources.bufferMemory();
    int buckets = BucketWriter.count(table.all() / ROWS_PER_BUCKET, reducers, memory);
    List<String> columns = Column.names(ingested.table(spec.name()).columns());
    return new MapReduceJob(
        "compare the files of " + spec.name(),
        new Settings(names, columns, pairs, unique, ingested.origins(), buckets, memory),
        SharedRowsMapper.class,
        Splits.inOrder(stored, share, resources),
        new MapReduceJob.Reduce(SharedRowsReducer.class, reducers, share),
        List.of());
  }
}
