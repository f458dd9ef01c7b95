package tagjoin.validate.proof.equi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tagjoin.data.key.LiteralShapes;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.spec.Side;
import tagjoin.validate.diagnose.Agreement;
import tagjoin.validate.diagnose.CollisionGroups;
import tagjoin.validate.diagnose.NearMiss;
import tagjoin.validate.diagnose.NearMisses;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.findings.MatchForecast;
import tagjoin.validate.findings.SuggestedFix;
import tagjoin.validate.proof.KeyAggregate;

/**
 * Gives the keys of a group of {@link CollisionGroups} their reasons, and notes what would cure
 * them.
 */
final class NearMissRecorder implements NearMisses.Listener {
  private final KeyAggregateTable tallies;
  private final NearMisses nearMisses;
  private final Findings findings;
  private final KeyAggregate aggregate = new KeyAggregate();
  private List<Member> group = List.of();

  private record Member(int entry, Row key) {}

  NearMissRecorder(KeyAggregateTable tallies, Agreement agreement, Findings findings) {
    this.tallies = tallies;
    this.nearMisses = new NearMisses(agreement);
    this.findings = findings;
  }

  void add(int[] entries) {
    if (entries.length > CollisionGroups.MOST) {
      Arrays.stream(entries).forEach(tallies::markInACrowd);
      return;
    }
    group = new ArrayList<>(entries.length);
    for (int entry : entries) {
      if (tallies.has(Side.LEFT, entry) || tallies.has(Side.RIGHT, entry)) {
        group.add(new Member(entry, tallies.keys().key(entry, new Row())));
      }
    }
    if (group.stream().allMatch(member -> hasOnlyPlainIntegers(member.key()))) {
      return;
    }
    // Keys arrive in any order, and every run must show the same partner.
    group.sort((a, b) -> compare(a.key(), b.key()));
    nearMisses.compare(
        group.stream()
            .map(
                member ->
                    new NearMisses.Key(
                        member.key(),
                        tallies.has(Side.LEFT, member.entry()),
                        tallies.has(Side.RIGHT, member.entry())))
            .toList(),
        this);
  }

  @Override
  public void unmatched(int key, @Nullable NearMiss nearest, Set<String> agreements) {
    int entry = group.get(key).entry();
    Side side = tallies.has(Side.LEFT, entry) ? Side.LEFT : Side.RIGHT;
    tallies.load(side, entry, aggregate);
    findings.forecast().addUnmatched(side, agreements, aggregate.rows());
    if (nearest != null && !tallies.hasFiltered(side.other(), entry)) {
      tallies.setReason(entry, nearest.reason());
      findings.side(side).addCure(SuggestedFix.of(nearest, aggregate.rows(), aggregate.first()));
    }
  }

  @Override
  public void alike(Side side, int key, int other, String agreement) {
    long one = tallies.load(side, group.get(key).entry(), aggregate).first();
    long two = tallies.load(side, group.get(other).entry(), aggregate).first();
    Row earlier = group.get(one <= two ? key : other).key();
    Row later = group.get(one <= two ? other : key).key();
    long first = Math.min(one, two);
    long second = Math.max(one, two);
    findings
        .forecast()
        .addAlike(
            side,
            agreement,
            first,
            second,
            () -> new MatchForecast.Pair(earlier.values(), later.values(), first, second));
  }

  /** 1, 10 and 100 look alike, but no two such keys are near. They are the commonest group. */
  private static boolean hasOnlyPlainIntegers(Row key) {
    for (int at = key.start(); at < key.end(); ) {
      int end = Fields.endOf(key.bytes(), at);
      if (!LiteralShapes.isPlainInteger(key.bytes(), at, end)) {
        return false;
      }
      at = end + 1;
    }
    return true;
  }

  private static int compare(Row a, Row b) {
    return Arrays.compareUnsigned(a.bytes(), a.start(), a.end(), b.bytes(), b.start(), b.end());
  }
}
