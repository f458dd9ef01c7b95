package tagjoin.ingest.scan;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tagjoin.plan.result.IngestedTable.Reject;
import tagjoin.plan.result.IngestedTable.RejectCause;

/** Counts rejected records by reason, and keeps the first few of each. */
public final class Rejects {
  private static final int KEPT = 5;

  private final Map<String, RejectCause> causes = new LinkedHashMap<>();

  /** Records must come in the order of the input. */
  void add(String reason, Supplier<Reject> explained) {
    RejectCause earlier = causes.get(reason);
    boolean enough = earlier != null && earlier.first().size() == KEPT;
    add(new RejectCause(reason, 1, enough ? List.of() : List.of(explained.get())));
  }

  public void add(RejectCause cause) {
    causes.merge(
        cause.reason(),
        cause,
        (a, b) ->
            new RejectCause(
                a.reason(),
                a.count() + b.count(),
                b.first().isEmpty()
                    ? a.first()
                    : Stream.concat(a.first().stream(), b.first().stream()).limit(KEPT).toList()));
  }

  /** In the order in which they first occurred. */
  public List<RejectCause> causes() {
    return List.copyOf(causes.values());
  }
}
