package tagjoin.ingest;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.row.Origins;
import tagjoin.ingest.scan.FileScan;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.RecordRange;
import tagjoin.ingest.scan.SplitResult;
import tagjoin.ingest.scan.TableScan;
import tagjoin.runtime.Resources;
import tagjoin.spec.FileFormat;

/** Cuts the surveyed files into chunks. Tables that would read the same files alike share them. */
final class IngestPlan {
  /**
   * Small enough to share out evenly and to show progress; large against the cost of finding its
   * start.
   */
  private static final long CHUNK_BYTES = 32L << 20;

  /**
   * No chunk starts this near a file's end, for each line of its footer and one more, so that one
   * task sees them all.
   */
  private static final long UNCUT_PER_LINE = 1 << 10;

  /** A CSV record costs about as much as this many of its fields, beside them. */
  private static final double FIELDS_PER_RECORD = 5;

  private final List<TableScan> scans = new ArrayList<>();
  private final List<String> tableOfScan = new ArrayList<>();
  private final Map<String, Integer> scanOfTable = new HashMap<>();
  private final List<FileSplit> chunks = new ArrayList<>();
  private final List<List<FileSplit>> files = new ArrayList<>();

  /**
   * Whether each core gets one task. Otherwise a task's size is a setting, and a free core takes
   * the next.
   */
  private final boolean sharesAmongCores;

  private final double leastCostPerField;

  /** Each of {@code uncut} is one chunk. */
  IngestPlan(SniffedInputs sniffed, Resources resources, Set<FileScan> uncut) {
    sharesAmongCores = resources.isLocal() && resources.splitBytes() == null;
    long chunkBytes =
        Math.min(
            CHUNK_BYTES,
            resources.bytesPerTask(sniffed.tables().stream().mapToLong(SniffedTable::bytes).sum()));
    Map<List<?>, Integer> known = new HashMap<>();
    for (SniffedTable table : sniffed.tables()) {
      if (known.putIfAbsent(table.reading(), scans.size()) == null) {
        for (FileScan file : table.files()) {
          boolean splits = file.range().splits() && !uncut.contains(file);
          long count = splits ? (file.file().bytes() + chunkBytes - 1) / chunkBytes : 1;
          if (table.scan().shapes().get(file.shape()).format() == FileFormat.PARQUET) {
            // Its extent counts rows, and it has no last lines that one task must see together.
            cut(file, Math.min(count, Math.max(1, file.range().end())), 1);
          } else {
            cut(file, count, UNCUT_PER_LINE * (table.spec().settings().footerLines().size() + 1));
          }
        }
        scans.add(table.scan());
        tableOfScan.add(table.spec().name());
      }
      scanOfTable.put(table.spec().name(), known.get(table.reading()));
    }
    leastCostPerField = scans.stream().mapToDouble(IngestPlan::costPerField).min().orElse(1);
  }

  /** The last chunk gets at least {@code uncutEnd} of the extent's units. */
  private void cut(FileScan file, long count, long uncutEnd) {
    if (chunks.size() + count > Origins.MAX_CHUNKS) {
      throw TagjoinException.wrongJob(
          "The input makes more than %,d splits. Raise"
              + " mapreduce.input.fileinputformat.split.maxsize.",
          Origins.MAX_CHUNKS);
    }
    RecordRange extent = file.range();
    long size = Math.max(1, (extent.end() - extent.start() + count - 1) / Math.max(1, count));
    long lastStart = count > 1 ? extent.end() - uncutEnd : extent.start();
    List<FileSplit> own = new ArrayList<>();
    for (long start = extent.start(), end = 0; end < Long.MAX_VALUE; start = end) {
      end = start + size <= lastStart ? start + size : Long.MAX_VALUE;
      own.add(
          new FileSplit(
              chunks.size() + own.size(),
              scans.size(),
              file,
              start,
              end,
              file.file().bytes() / Math.max(1, count)));
    }
    chunks.addAll(own);
    files.add(own);
  }

  IngestMapper.Settings settings() {
    return new IngestMapper.Settings(scans, tableOfScan);
  }

  List<FileSplit> chunks() {
    return chunks;
  }

  /**
   * The work in a chunk, as bytes of the widest table. A narrower one has more records in as many.
   */
  long cost(FileSplit split) {
    TableScan scan = scans.get(split.scan());
    if (!sharesAmongCores
        || scan.shapes().get(split.fileScan().shape()).format() != FileFormat.CSV) {
      return split.cost();
    }
    return (long) (split.cost() * costPerField(scan) / leastCostPerField);
  }

  private static double costPerField(TableScan scan) {
    return 1 + FIELDS_PER_RECORD / Math.max(1, scan.columns().size() + scan.otherColumns().size());
  }

  /** The same chunks, file by file. */
  List<List<FileSplit>> files() {
    return files;
  }

  /** The first table that a chunk is read for. */
  String tableOf(FileSplit split) {
    return tableOfScan.get(split.scan());
  }

  int scanOf(SniffedTable table) {
    return requireNonNull(scanOfTable.get(table.spec().name()));
  }

  /** Gives each chunk its true first line, now that the lines of those before it are known. */
  Origins origins(List<SplitResult> results) {
    List<Origins.ChunkStart> starts = new ArrayList<>();
    for (int file = 0; file < files.size(); file++) {
      long line = files.get(file).get(0).fileScan().range().firstLine();
      for (FileSplit split : files.get(file)) {
        starts.add(new Origins.ChunkStart(file, line));
        line += results.get(split.number()).range().lines();
      }
    }
    return new Origins(files.stream().map(file -> file.get(0).source().name()).toList(), starts);
  }
}
