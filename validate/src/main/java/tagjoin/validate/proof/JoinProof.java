package tagjoin.validate.proof;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.data.key.KeyReader;
import tagjoin.data.row.Origins;
import tagjoin.plan.result.FilteredTable;
import tagjoin.plan.result.IngestResult;
import tagjoin.plan.result.JoinResult;
import tagjoin.runtime.Engine;
import tagjoin.runtime.task.Task;
import tagjoin.spec.Cardinality;
import tagjoin.spec.Side;
import tagjoin.storage.Attempt;
import tagjoin.storage.StoredFile;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.findings.KeyCount;

/**
 * What one {@link JoinKind} adds to the proof. Validation counts each side's rows by key. If rows
 * need more than equal keys to match, the kind appends a suffix to each key in the mapper and
 * interprets it in the reducer: {@code as_of} appends the time. The defaults are right for an
 * equi-join.
 */
public interface JoinProof {
  /**
   * What a kind has found in jobs of its own.
   *
   * @param notes say why rows have no partner. Each has the placed hash of its row as its origin,
   *     and meets that row in a bucket
   */
  record Decided(Findings findings, List<StoredFile> notes) {
    /** Holds the notes, and is deleted once the receipts are written. */
    public static final String FOLDER = "notes";
  }

  /**
   * For a kind whose matches do not follow from counts by key: predicts the result and the
   * unmatched rows in jobs of its own. Validation then counts no keys.
   */
  default Optional<Decided> decideByItself(
      IngestResult ingested, JoinResult joined, Engine engine, Attempt attempt) throws IOException {
    return Optional.empty();
  }

  /** How many bytes it appends to each of a side's keys. */
  default int suffixBytes(Side side) {
    return 0;
  }

  /** The right's files that every map task should get, as {@link ValidateSettings#rightFiles}. */
  default List<StoredFile> filesForMapTasks(FilteredTable right, long memory) {
    return List.of();
  }

  /** Returns, for one map task, each side's writer of the suffix; null for a side that has none. */
  default Function<Side, KeyReader.@Nullable Suffix> suffixes(ValidateSettings settings, Task task)
      throws IOException {
    return side -> null;
  }

  /** Returns a reducer's audit, which must pass every set-aside row on to {@code byKey}. */
  default Audit audit(KeyAudit byKey, ValidateSettings settings, Findings findings, Task task) {
    return byKey;
  }

  /** Says how the findings show that the join broke a rule of this kind, if they do. */
  default Optional<String> brokenRule(Findings findings) {
    return Optional.empty();
  }

  default Stream<Message> warnings(Findings findings, Origins origins) {
    return Stream.of();
  }

  /** Says which of this kind's settings may be why rows missed. */
  default Stream<Message> advice(Findings findings) {
    return Stream.of();
  }

  /** Explains a breach of the cardinality, if its cause is not simply that a key repeats. */
  default Optional<Message> explainRepeat(Cardinality declared, KeyCount repeat, Origins origins) {
    return Optional.empty();
  }

  /** Names what to look at when no row matches. */
  default String whatMustAgree() {
    return "the keys";
  }
}
