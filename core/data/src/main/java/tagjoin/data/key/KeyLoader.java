package tagjoin.data.key;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import tagjoin.common.message.JobKilled;
import tagjoin.data.row.Row;

/**
 * Builds a join's hash table on two cores. The {@link KeyTable} must have been sized for all its
 * keys with {@link KeyTable#expect}.
 *
 * <ol>
 *   <li>The caller's thread appends an entry for each key, as if the key were new.
 *   <li>A background thread gives the entries their hash slots, which is mostly waiting for memory.
 *       It reads no entry, so the two threads need no lock. It defers a key whose hash is in the
 *       table already.
 *   <li>{@link #finish} compares the deferred keys by their bytes, and inserts each one or reports
 *       it as a repeat.
 * </ol>
 */
public final class KeyLoader {
  private static final int BATCH = 64;

  /** The number of batches that makes starting a thread worth its cost. */
  private static final int BATCHES_PER_THREAD = 1 << 10;

  private final KeyTable table;
  private final List<long[]> deferred = new ArrayList<>();
  private Future<?> placing = CompletableFuture.completedFuture(null);
  private List<long[]> pending = new ArrayList<>();

  /** The keys of the current batch, each packed by {@link KeyTable#unplaced}. */
  private long[] batch = new long[BATCH];

  private int count;

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads.
  private long prefetched;

  /**
   * Receives each entry whose key equals an earlier entry's. Look-ups find only the {@code first}.
   */
  public interface Repeats {
    void accept(int first, int repeat);
  }

  public KeyLoader(KeyTable table) {
    this.table = table;
  }

  /** Adds an entry for the key and returns it. Look-ups cannot find it before {@link #finish}. */
  public int append(Row key) {
    int entry = table.append(key);
    batch[count++] = KeyTable.unplaced(entry, key.hash());
    if (count == BATCH) {
      endBatch();
    }
    return entry;
  }

  private void endBatch() {
    pending.add(batch);
    batch = new long[BATCH];
    count = 0;
    if (pending.size() == BATCHES_PER_THREAD) {
      placeInBackground(pending);
      pending = new ArrayList<>();
    }
  }

  /**
   * Places the batches on a new thread. Each thread waits for the one before, so {@link #append}
   * never blocks, and a failure reaches the last thread.
   */
  private void placeInBackground(List<long[]> batches) {
    Future<?> before = placing;
    FutureTask<?> next =
        new FutureTask<>(
            () -> {
              before.get();
              place(batches);
              return null;
            });
    new Thread(next, "tagjoin slots").start();
    placing = next;
  }

  private void awaitPlacing() throws IOException {
    try {
      placing.get();
    } catch (ExecutionException e) {
      throw new IOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new JobKilled();
    }
  }

  private void place(List<long[]> batches) {
    long sum = 0;
    for (long[] keys : batches) {
      sum += table.prefetchSlots(keys, keys.length);
      int seen = table.placeUnseen(keys);
      if (seen > 0) {
        deferred.add(Arrays.copyOf(keys, seen));
      }
    }
    prefetched += sum;
  }

  /**
   * Completes the table after the last key. Repeats are reported in the order in which they were
   * appended.
   */
  public void finish(Repeats repeats) throws IOException {
    awaitPlacing();
    pending.add(Arrays.copyOf(batch, count));
    place(pending);
    int[] guesses = new int[BATCH];
    Row view = new Row();
    for (long[] keys : deferred) {
      prefetched +=
          table.prefetchSlots(keys, keys.length)
              + table.prefetchEntries(keys, keys.length, guesses);
      for (long key : keys) {
        table.placeOrReportRepeat(key, view, repeats);
      }
    }
  }
}
