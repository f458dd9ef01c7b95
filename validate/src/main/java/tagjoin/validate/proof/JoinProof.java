package tagjoin.validate.proof;

import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tagjoin.data.key.KeyReader;
import tagjoin.plan.result.FilteredTable;
import tagjoin.runtime.task.Task;
import tagjoin.spec.Side;
import tagjoin.storage.StoredFile;
import tagjoin.validate.findings.Findings;

/**
 * What one {@link JoinKind} adds to the proof. Validation counts each side's rows by key. A kind
 * whose rows need more than equal keys to match appends that to the key, and sorts it out again in
 * the reducer. The defaults are right for an equi-join.
 */
public interface JoinProof {
  /** How many bytes it appends to each of a side's keys. */
  default int suffixBytes(Side side) {
    return 0;
  }

  /** The right's files that every map task should get, as {@link ValidateSettings#rightFiles}. */
  default List<StoredFile> filesForMapTasks(FilteredTable right, long memory) {
    return List.of();
  }

  /** Gives one map task what appends those bytes for each side, or null if there are none. */
  default Function<Side, KeyReader.@Nullable Suffix> suffixes(ValidateSettings settings, Task task)
      throws IOException {
    return side -> null;
  }

  /** The work of one reducer. */
  default Audit audit(KeyAudit byKey, Findings findings, Task task, long memory) {
    return byKey;
  }
}
