package tagjoin.runtime.sort;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;

/**
 * Bytes that are only appended, in numbered pages that can be read in any order. Beyond a budget,
 * the pages that came into memory first wait in a temporary file. A full page never changes, so one
 * that a caller still holds stays valid until {@link #clear}.
 */
final class Pages {
  static final int BYTES = 1 << 16;

  private static final int FEWEST_IN_MEMORY = 32;

  private final Path scratch;
  private final long memory;
  private final List<@Nullable Bytes> full = new ArrayList<>();
  private final List<Long> offsets = new ArrayList<>();
  private final Deque<Integer> inMemory = new ArrayDeque<>();
  private long bytesInMemory;
  private Bytes last = new Bytes();
  private @Nullable Path file;

  Pages(Path scratch, long memory) {
    this.scratch = scratch;
    this.memory = Math.max(memory, (long) FEWEST_IN_MEMORY * BYTES);
  }

  /** The page to append to. A new one starts once the last has {@link #BYTES} or more. */
  Bytes toAppend() throws IOException {
    if (last.length() >= BYTES) {
      full.add(null);
      keep(full.size() - 1, last);
      last = new Bytes(BYTES + BYTES / 8);
    }
    return last;
  }

  int lastNumber() {
    return full.size();
  }

  Bytes get(int number) throws IOException {
    Bytes page = number == full.size() ? last : full.get(number);
    return page != null ? page : load(number);
  }

  private Bytes load(int number) throws IOException {
    Bytes page = new Bytes();
    try (RandomAccessFile in = open()) {
      in.seek(offsets.get(number));
      page.readFields(in);
    }
    keep(number, page);
    return page;
  }

  private void keep(int number, Bytes page) throws IOException {
    full.set(number, page);
    inMemory.add(number);
    bytesInMemory += page.length();
    while (bytesInMemory > memory) {
      int oldest = inMemory.remove();
      Bytes leaving = requireNonNull(full.set(oldest, null));
      bytesInMemory -= leaving.length();
      // Pages first leave in the order of their numbers, and are written only then.
      if (oldest == offsets.size()) {
        try (RandomAccessFile out = open()) {
          offsets.add(out.length());
          out.seek(out.length());
          leaving.write(out);
        }
      }
    }
  }

  private RandomAccessFile open() throws IOException {
    file = file != null ? file : Files.createTempFile(scratch, "spill-", ".pages");
    return new RandomAccessFile(file.toFile(), "rw");
  }

  void clear() throws IOException {
    last.release();
    if (!full.isEmpty()) {
      full.clear();
      offsets.clear();
      inMemory.clear();
      bytesInMemory = 0;
    }
    if (file != null) {
      Files.delete(file);
      file = null;
    }
  }
}
