package tagjoin.validate.proof.equi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Row;
import tagjoin.spec.Side;
import tagjoin.validate.diagnose.Agreement;
import tagjoin.validate.diagnose.CollisionGroups;
import tagjoin.validate.diagnose.NearMiss;
import tagjoin.validate.diagnose.NearMisses;
import tagjoin.validate.diagnose.PlainKeys;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.findings.SuggestedFix;
import tagjoin.validate.proof.KeyAggregate;

/**
 * Searches one of the {@link CollisionGroups} for near misses. It stores each key's reason in the
 * table, and the suggested fixes in the findings.
 */
final class NearMissRecorder implements NearMisses.Listener {
  private final KeyAggregateTable aggregates;
  private final Agreement agreement;
  private final PlainKeys plainKeys;
  private final Findings findings;
  private final KeyAggregate aggregate = new KeyAggregate();

  NearMissRecorder(
      KeyAggregateTable aggregates, Agreement agreement, PlainKeys plainKeys, Findings findings) {
    this.plainKeys = plainKeys;
    this.aggregates = aggregates;
    this.agreement = agreement;
    this.findings = findings;
  }

  void add(int[] entries) {
    if (entries.length > CollisionGroups.MOST) {
      Arrays.stream(entries).forEach(aggregates::markInOversizedGroup);
      return;
    }
    List<NearMisses.Key> group = new ArrayList<>(entries.length);
    for (int entry : entries) {
      boolean onLeft = aggregates.has(Side.LEFT, entry);
      boolean onRight = aggregates.has(Side.RIGHT, entry);
      if (onLeft || onRight) {
        group.add(
            new NearMisses.Key(aggregates.keys().key(entry, new Row()), entry, onLeft, onRight));
      }
    }
    if (!plainKeys.areAllApart(group)) {
      // Keys arrive in any order, and every run must show the same partner.
      group.sort((a, b) -> compare(a.bytes(), b.bytes()));
      NearMisses.compare(group, agreement, this);
    }
  }

  @Override
  public void unmatched(NearMisses.Key key, @Nullable NearMiss nearest, Set<String> agreements) {
    int entry = key.entry();
    Side side = key.onLeft() ? Side.LEFT : Side.RIGHT;
    aggregates.load(side, entry, aggregate);
    findings.forecast().addUnmatched(side, agreements, aggregate.rows());
    if (nearest != null && !aggregates.hasFiltered(side.other(), entry)) {
      aggregates.setReason(entry, nearest.reason());
      findings.side(side).addFix(SuggestedFix.of(nearest, aggregate.rows(), aggregate.first()));
    }
  }

  @Override
  public void alike(Side side, NearMisses.Key key, NearMisses.Key other, String agreement) {
    long first = aggregates.load(side, key.entry(), aggregate).first();
    long second = aggregates.load(side, other.entry(), aggregate).first();
    if (first <= second) {
      findings.forecast().addAlike(side, agreement, key.bytes(), other.bytes(), first, second);
    } else {
      findings.forecast().addAlike(side, agreement, other.bytes(), key.bytes(), second, first);
    }
  }

  private static int compare(Row a, Row b) {
    return Arrays.compareUnsigned(a.bytes(), a.start(), a.end(), b.bytes(), b.start(), b.end());
  }
}
