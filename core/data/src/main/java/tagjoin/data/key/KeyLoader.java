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
 * Fills a {@link KeyTable} that {@link KeyTable#expect}s all its keys, on two cores. The caller's
 * thread writes an entry for each key, as if it were new. A second thread finds the entries their
 * slots, which is mostly waiting for memory. It reads no entry, so the two need no lock, and a key
 * whose hash it has seen waits for {@link #finish}.
 */
public final class KeyLoader {
  private static final int BATCH = 64;

  /** Enough to be worth another thread. */
  private static final int BATCHES_PER_TURN = 1 << 10;

  private final KeyTable table;
  private final List<long[]> waiting = new ArrayList<>();
  private Future<?> placing = CompletableFuture.completedFuture(null);
  private List<long[]> turn = new ArrayList<>();

  /** Each key's {@link KeyTable#unplaced} form. */
  private long[] batch = new long[BATCH];

  private int count;

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads.
  private long prefetched;

  /** Hears of an entry whose key an earlier one has. The table finds only the {@code first}. */
  public interface Repeats {
    void accept(int first, int repeat);
  }

  public KeyLoader(KeyTable table) {
    this.table = table;
  }

  /** A new entry, which cannot be found before {@link #finish}. */
  public int append(Row key) {
    int entry = table.append(key);
    batch[count++] = KeyTable.unplaced(entry, key.hash());
    if (count == BATCH) {
      endBatch();
    }
    return entry;
  }

  private void endBatch() {
    turn.add(batch);
    batch = new long[BATCH];
    count = 0;
    if (turn.size() == BATCHES_PER_TURN) {
      handOver(turn);
      turn = new ArrayList<>();
    }
  }

  /** Turns wait for each other, so that the caller never does. A failure passes down the line. */
  private void handOver(List<long[]> batches) {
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
        waiting.add(Arrays.copyOf(keys, seen));
      }
    }
    prefetched += sum;
  }

  /** Call it after the last key. Repeats come in the order in which they were appended. */
  public void finish(Repeats repeats) throws IOException {
    awaitPlacing();
    turn.add(Arrays.copyOf(batch, count));
    place(turn);
    int[] guesses = new int[BATCH];
    Row view = new Row();
    for (long[] keys : waiting) {
      prefetched +=
          table.prefetchSlots(keys, keys.length)
              + table.prefetchEntries(keys, keys.length, guesses);
      for (long key : keys) {
        table.placeOrRefer(key, view, repeats);
      }
    }
  }
}
