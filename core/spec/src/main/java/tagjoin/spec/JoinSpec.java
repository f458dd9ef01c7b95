package tagjoin.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;

/** An entry of {@code joins}. Its left side is the result so far. */
public record JoinSpec(
    String table,
    JoinType type,
    List<KeySpec> on,
    Strategy strategy,
    JoinChecks checks,
    @Nullable AsOf asOf,
    @Nullable List<MatchRule> match,
    @Nullable Compare compare,
    @Nullable Carry carry,
    FileLine place) {
  public JoinSpec {
    on = List.copyOf(on);
  }

  /** Under {@code as_of}, whether several right rows may be valid at the time of one left row. */
  public boolean allowsOverlaps() {
    Cardinality declared = checks.cardinality();
    return declared != null && declared.allowsRepeats(Side.RIGHT);
  }

  /** Whether its {@code compare} has "repeats: cancel". */
  public boolean cancelsRepeats() {
    return compare != null && compare.cancelsRepeats() != null;
  }

  /**
   * Its {@code on}. Under "repeats: cancel" null equals null unless a key says otherwise, so that
   * no table differs from itself.
   */
  public List<KeySpec> keys() {
    return on.stream()
        .map(key -> cancelsRepeats() && key.nulls() == null ? key.withNulls(KeyNulls.EQUAL) : key)
        .toList();
  }

  /** The {@code listed} of each of its rules that has one. */
  public Stream<MatchRule.Listed> listed() {
    return Stream.ofNullable(match)
        .flatMap(List::stream)
        .map(MatchRule::listed)
        .filter(Objects::nonNull);
  }

  /** The columns of one side that its settings name. */
  public Stream<String> namedColumns(Side side) {
    Stream<@Nullable String> times =
        asOf == null
            ? Stream.of()
            : side == Side.LEFT ? Stream.of(asOf.left()) : Stream.of(asOf.from(), asOf.end());
    List<KeySpec> pairs = new ArrayList<>(on);
    if (compare != null) {
      compare.columns().forEach(entry -> pairs.add(entry.columns()));
    }
    return Stream.of(
            pairs.stream().map(key -> side.pick(key.left(), key.right()).name()),
            Stream.ofNullable(match).flatMap(List::stream).flatMap(rule -> rule.namedColumns(side)),
            times.filter(Objects::nonNull))
        .flatMap(names -> names);
  }
}
