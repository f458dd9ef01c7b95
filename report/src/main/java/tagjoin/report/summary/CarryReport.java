package tagjoin.report.summary;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tagjoin.data.row.Origins;
import tagjoin.plan.carry.CarryPlan;
import tagjoin.plan.carry.OpenIndex;
import tagjoin.plan.result.BroughtRows;
import tagjoin.plan.result.JoinResult;
import tagjoin.report.Report;
import tagjoin.report.advice.JoinSummary;
import tagjoin.validate.findings.OpenFindings;

/** Builds the report's {@code carry}, from what was found for each side whose rows wait. */
record CarryReport(JoinSummary join, JoinResult joined) {
  Report.Carry ofBothSides() {
    List<CarryPlan> sides = join.step().carries();
    List<Report.Waiting> shares = sides.stream().map(this::share).toList();
    Origins origins = join.ingested().origins();
    Map<Integer, Long> byAge = new TreeMap<>();
    sides.forEach(
        side ->
            found(side).byAge(origins).forEach((age, rows) -> byAge.merge(age, rows, Long::sum)));
    List<String> digests =
        sides.stream().map(side -> found(side).index(side, origins).digest()).toList();
    BroughtRows before = join.ingested().brought().stream().findFirst().orElse(null);
    boolean hasRight = sides.size() > 1;
    return new Report.Carry(
        sides.get(0).night(),
        before == null ? null : before.night(),
        before == null ? null : before.started(),
        before == null ? 1 : before.nights() + 1,
        shares.stream().mapToLong(Report.Waiting::brought).sum(),
        before == null ? "" : before.digest(),
        sides.stream().map(this::tableOf).mapToLong(joined::droppedOpenRows).sum(),
        shares.stream().mapToLong(Report.Waiting::open).sum(),
        OpenIndex.digestOfBoth(digests.get(0), hasRight ? digests.get(1) : ""),
        byAge,
        shares.stream().mapToLong(Report.Waiting::expired).sum(),
        hasRight ? shares.get(0) : null,
        hasRight ? shares.get(1) : null);
  }

  private Report.Waiting share(CarryPlan side) {
    OpenFindings open = found(side);
    return new Report.Waiting(
        join.ingested().broughtFor(tableOf(side)),
        open.written().rows(),
        open.byAge(join.ingested().origins()).getOrDefault(0, 0L),
        open.expired());
  }

  private OpenFindings found(CarryPlan side) {
    return join.findings().open(side.side());
  }

  private String tableOf(CarryPlan side) {
    return join.step().input(side.side()).tables().get(0);
  }
}
