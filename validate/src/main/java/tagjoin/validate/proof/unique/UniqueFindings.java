package tagjoin.validate.proof.unique;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.data.row.MinHash;
import tagjoin.plan.UniqueStep;
import tagjoin.plan.result.FilteredTable;
import tagjoin.plan.result.JoinResult;
import tagjoin.plan.result.JoinResult.DroppedOpenRows;
import tagjoin.validate.checksum.RowSum;

/**
 * What validation found about one {@code unique}. Each task fills one, and the driver adds them up.
 */
final class UniqueFindings {
  final RowSum before = new RowSum();
  final RowSum kept = new RowSum();
  final RowSum filtered = new RowSum();
  final RowSum dropped = new RowSum();
  DroppedOpenRows open = DroppedOpenRows.NONE;
  long duplicates;
  long withoutKey;

  /** A sketch of the keys of each file that the settings ask for, by the file's name. */
  final Map<String, MinHash> sketches = new HashMap<>();

  /** For each series of files, the one reducer that its keys belong to. */
  final List<Integer> reducers = new ArrayList<>();

  private @Nullable String fault;

  void refuse(String how) {
    fault = fault == null ? how : fault;
  }

  void add(UniqueFindings other) {
    before.add(other.before);
    kept.add(other.kept);
    filtered.add(other.filtered);
    dropped.add(other.dropped);
    open = open.plus(other.open);
    duplicates += other.duplicates;
    withoutKey += other.withoutKey;
    other.sketches.forEach((file, sketch) -> sketches.merge(file, sketch, MinHash::add));
    reducers.addAll(other.reducers);
    fault = fault == null ? other.fault : fault;
  }

  Optional<Message> warning(UniqueStep step) {
    return withoutKey == 0
        ? Optional.empty()
        : Optional.of(
            Message.of(
                "'%s' has %s whose key %s is empty or unreadable. 'unique' kept each, even if it is"
                    + " a copy of another.",
                step.table(), Phrases.count(withoutKey, "row"), step.spec().by()));
  }

  /** What is wrong with the step's result, if anything. */
  Optional<String> faultIn(JoinResult.Deduplicated done, long rowsBefore) {
    FilteredTable claimed = done.filteredTable();
    RowSum after = new RowSum();
    Stream.of(kept, filtered, dropped).forEach(after::add);
    if (before.rows() != rowsBefore || !after.isSameAs(before)) {
      return Optional.of("the rows that it kept and dropped do not add up to the table");
    }
    if (Set.copyOf(reducers).size() < reducers.size()) {
      return Optional.of("two tasks had the same keys");
    }
    boolean counted =
        kept.rows() == claimed.rows().count()
            && filtered.rows() == claimed.filtered().count()
            && dropped.rows() == claimed.dropped().count()
            && duplicates == claimed.duplicate()
            && open.equals(done.open());
    return fault != null || counted
        ? Optional.ofNullable(fault)
        : Optional.of("its counts are not those of its rows");
  }
}
