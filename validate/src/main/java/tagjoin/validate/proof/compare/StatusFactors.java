package tagjoin.validate.proof.compare;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import tagjoin.data.row.NullValues;
import tagjoin.data.row.Row;
import tagjoin.plan.JoinStep;
import tagjoin.plan.compare.PairStatus;
import tagjoin.spec.PartSettings;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.Checksum;
import tagjoin.validate.proof.SideProjectionHasher;

/**
 * The factor that {@code _status} adds to a result row's {@link Checksum}, beside those of the two
 * sides. It is 1 if the result has no status.
 */
public final class StatusFactors {
  private final Map<PairStatus, Long> factors = new EnumMap<>(PairStatus.class);

  public StatusFactors(JoinStep step) {
    // A status reads back as it is written, unless the output's null_text is that very word.
    PartSettings parts = step.parts();
    NullValues nulls =
        new NullValues(
            parts == null || parts.nullText().isEmpty() ? List.of() : List.of(parts.nullText()));
    for (PairStatus status : PairStatus.values()) {
      int[] positions = step.positionsOfStatus();
      Row read = nulls.clear(step.status(status));
      factors.put(
          status,
          positions.length == 0
              ? 1
              : ofHash(SideProjectionHasher.ofConstant(step, Side.LEFT, positions, read)));
    }
  }

  /** The factor for a status whose columns have this hash, as those of a left side would. */
  public static long ofHash(long hash) {
    return Checksum.placed(hash, 0);
  }

  public long of(PairStatus status) {
    return requireNonNull(factors.get(status));
  }
}
