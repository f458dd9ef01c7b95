package tagjoin.runtime.sort;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import org.apache.commons.io.function.IORunnable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowCursor;
import tagjoin.data.row.RowSink;
import tagjoin.data.value.SortKey;
import tagjoin.formats.block.RowSpool;
import tagjoin.runtime.task.Heartbeat;

/**
 * An external merge sort that groups rows by key, for {@code unique}, as-of joins, rules and
 * validation.
 *
 * <ol>
 *   <li>{@link #add} collects entries in a {@link SortBuffer}.
 *   <li>A full buffer is sorted and spilled to disk as a run.
 *   <li>{@link #drainTo} merges the runs, in several rounds if there are many.
 * </ol>
 *
 * <p>Keys come in the order of {@link #compare}. A key's rows come in the order of their sort keys,
 * then their kinds, then their origins, and last their bytes.
 */
public final class KeySorter {
  private static final int MOST_RUNS_MERGED = 64;

  /** Takes the entries of one key after another. Its arguments are valid only during a call. */
  public interface Sink {
    void accept(SortEntry entry) throws IOException;

    void endKey(Row key) throws IOException;
  }

  private final Path scratch;
  private final long memory;
  private final Heartbeat heartbeat;
  private final int leadingWords;
  private final SortBuffer buffer;
  private final Deque<RowSpool> runs = new ArrayDeque<>();
  private final SortEntry entry = new SortEntry();
  private final Bytes keyBytes = new Bytes();
  private final Row key = new Row();
  private boolean hasKey;
  private int longest = Block.TARGET_BYTES;
  private long spilled;

  public KeySorter(Path scratch, long memory, IORunnable heartbeat) {
    this(scratch, memory, 0, heartbeat);
  }

  /**
   * Each row starts with {@code leadingWords} numbers, which order the rows after their kinds and
   * before their origins.
   */
  KeySorter(Path scratch, long memory, int leadingWords, IORunnable heartbeat) {
    this.leadingWords = leadingWords;
    this.buffer = new SortBuffer(leadingWords);
    this.scratch = scratch;
    this.memory = memory;
    this.heartbeat = new Heartbeat(heartbeat);
  }

  /**
   * Orders keys by hash and then by bytes. The order groups equal keys and has no other meaning.
   */
  public static int compare(Row a, Row b) {
    int order = Integer.compare((int) a.hash(), (int) b.hash());
    return order != 0 ? order : SortEntry.compareKeys(a, b);
  }

  public void add(Row key, SortKey sortKey, int kind, Row row) throws IOException {
    buffer.add(key, sortKey, kind, row);
    longest = Math.max(longest, key.length() + row.length());
    if (buffer.bytesUsed() > memory) {
      spill();
    }
  }

  /** Whether all that was added is in memory, and takes at most so much. */
  public boolean fitsIn(long bytes) {
    return runs.isEmpty() && buffer.bytesUsed() <= bytes;
  }

  /** How many rows have waited on disk. */
  public long spilled() {
    return spilled;
  }

  private void spill() throws IOException {
    RowSpool run = new RowSpool(scratch);
    buffer.drainTo(
        stored -> {
          run.add(stored);
          spilled++;
        });
    run.flush();
    runs.add(run);
    heartbeat.now();
  }

  /** Passes all entries to {@code sink} in order, and empties the sorter. */
  public void drainTo(Sink sink) throws IOException {
    if (runs.isEmpty()) {
      buffer.drainTo(stored -> emit(stored, sink));
    } else {
      spill();
      buffer.release();
      int most = (int) Math.max(2, Math.min(MOST_RUNS_MERGED, memory / longest));
      while (runs.size() > most) {
        RowSpool longer = new RowSpool(scratch);
        merge(Math.min(most, runs.size() - most + 1), longer::add);
        longer.flush();
        runs.add(longer);
      }
      merge(runs.size(), stored -> emit(stored, sink));
    }
    if (hasKey) {
      hasKey = false;
      sink.endKey(key);
    }
  }

  private void emit(Row stored, Sink sink) throws IOException {
    entry.view(stored);
    if (!hasKey || SortEntry.compareKeys(entry.key(), key) != 0) {
      if (hasKey) {
        sink.endKey(key);
      }
      key.copy(entry.key(), keyBytes);
      hasKey = true;
    }
    sink.accept(entry);
    heartbeat.step();
  }

  private void merge(int count, RowSink sink) throws IOException {
    List<RowSpool> merged = Stream.generate(runs::remove).limit(count).toList();
    PriorityQueue<RowCursor> heads =
        new PriorityQueue<>(
            (a, b) ->
                SortEntry.compare(
                    a.row().bytes(),
                    a.row().start(),
                    b.row().bytes(),
                    b.row().start(),
                    leadingWords));
    for (RowSpool run : merged) {
      RowCursor cursor = run.cursor();
      if (cursor.next()) {
        heads.add(cursor);
      }
    }
    while (!heads.isEmpty()) {
      RowCursor least = heads.remove();
      sink.accept(least.row());
      heartbeat.step();
      if (least.next()) {
        heads.add(least);
      }
    }
    for (RowSpool run : merged) {
      run.clear();
    }
  }
}
