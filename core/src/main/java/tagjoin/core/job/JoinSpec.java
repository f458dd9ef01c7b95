package tagjoin.core.job;

import java.util.List;

/** An entry of {@code joins}. Its left side is the result so far. */
public record JoinSpec(
    String table,
    JoinType type,
    List<KeySpec> on,
    Strategy strategy,
    JoinChecks checks,
    Place place) {
  public JoinSpec {
    on = List.copyOf(on);
  }
}
