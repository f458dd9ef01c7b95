package tagjoin.join.asof;

import java.io.IOException;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Row;
import tagjoin.data.value.SortKey;
import tagjoin.join.operator.Emitter;
import tagjoin.join.operator.JoinSettings;
import tagjoin.plan.FanOutLimit;
import tagjoin.plan.JoinStep;
import tagjoin.plan.asof.AsOfPlan;
import tagjoin.plan.asof.Overlap;
import tagjoin.spec.Cardinality;
import tagjoin.spec.Side;

/**
 * Emits the right rows that are valid at each left row's time. It refuses a second match unless the
 * job allows overlaps, and applies the {@link FanOutLimit}.
 */
final class IntervalMatches {
  // The fields of an entry in highFanOut.
  private static final int LEFT_ROWS = 0;
  private static final int PAIRS = 1;

  private final JoinStep step;
  private final AsOfPlan plan;
  private final Origins origins;
  private final Emitter emitter;
  private final boolean allowsOverlaps;
  private final boolean guarded;
  private final SortKey firstStart = new SortKey();
  private final SortKey firstEnd = new SortKey();
  private long firstOrigin;
  private long count;

  /** For each key, counts the left rows that have very many matches, and their pairs. */
  private final KeyTable highFanOut = new KeyTable(2);

  IntervalMatches(JoinSettings settings, AsOfPlan plan, Emitter emitter) {
    this.step = settings.step();
    this.plan = plan;
    this.origins = settings.origins();
    this.emitter = emitter;
    this.allowsOverlaps = step.spec().allowsOverlaps();
    this.guarded = FanOutLimit.appliesTo(step.spec());
  }

  /**
   * Adds a match. Matches come in the order of their starts, and {@code partner} has been through
   * {@link JoinStep#rightToKeep}.
   */
  void add(Row key, Row left, SortKey start, SortKey end, Row partner) throws IOException {
    if (count++ == 0) {
      firstStart.set(start);
      firstEnd.set(end);
      firstOrigin = partner.origin();
      emitter.matched(left);
    } else if (!allowsOverlaps) {
      throw TagjoinException.unfitData(
          "%s: Two rows of '%s' are valid at the time of %s: %s. %s%s",
          step.spec().place(),
          step.right().name(),
          origins.placeOf(left.origin()),
          Overlap.rows(origins, firstOrigin, partner.origin(), key.values()),
          Overlap.of(plan.right(), firstStart, firstEnd, start).fix(step.spec()),
          step.compare() != null
              ? ""
              : Message.of(
                  " If both are wanted, %s.",
                  SettingChange.ofJoin("checks.cardinality", Cardinality.MANY_TO_MANY)
                      .after("set")));
    }
    emitter.partner(left, partner);
  }

  /** Ends a left row. Call it after the row's last match, and also if it has none. */
  void end(Row key, Row left) throws IOException {
    if (count == 0) {
      emitter.unmatched(Side.LEFT, left);
    } else if (guarded && count > FanOutLimit.RIGHT_ROWS) {
      guard(key, left);
    }
    count = 0;
  }

  /** Applies the limit to this task's rows only. Validation counts those of all tasks. */
  private void guard(Row key, Row left) {
    int entry = highFanOut.add(key, key.hash());
    long leftRows = highFanOut.increase(entry, LEFT_ROWS, 1);
    long each = highFanOut.increase(entry, PAIRS, count) / leftRows;
    if (FanOutLimit.is(leftRows, each)) {
      throw new TagjoinException(
          ExitCode.UNFIT_DATA,
          FanOutLimit.explain(
              step,
              key.values(),
              leftRows,
              each,
              origins.placeOf(left.origin()),
              origins.placeOf(firstOrigin)));
    }
  }
}
