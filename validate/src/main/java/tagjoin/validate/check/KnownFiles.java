package tagjoin.validate.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tagjoin.plan.result.RecordsDigest;

/**
 * An index of files by the digest of their records, for finding a file that was delivered twice.
 */
public final class KnownFiles {
  /**
   * Thousands of files may differ only in unused columns, and trying every pair of them would take
   * too long. Files with equal digests are found however many there are.
   */
  private static final int MOST_TRIED = 100;

  private final Map<RecordsDigest, String> names = new HashMap<>();
  private final Map<String, List<RecordsDigest>> byUsedColumns = new HashMap<>();

  public void add(RecordsDigest records, String name) {
    if (names.putIfAbsent(records, name) == null) {
      byUsedColumns.computeIfAbsent(records.used(), first -> new ArrayList<>()).add(records);
    }
  }

  /** A file that was found. {@code limit} is empty, or says which columns could be compared. */
  public record Match(String name, String limit) {}

  /** A file that {@link RecordsDigest#matches}. */
  public Optional<Match> find(RecordsDigest records) {
    String name = names.get(records);
    if (name != null) {
      return Optional.of(new Match(name, ""));
    }
    return byUsedColumns.getOrDefault(records.used(), List.of()).stream()
        .limit(MOST_TRIED)
        .filter(records::matches)
        .findFirst()
        .map(names::get)
        .map(similar -> new Match(similar, " in the columns that the job uses"));
  }

  public boolean isEmpty() {
    return names.isEmpty();
  }
}
