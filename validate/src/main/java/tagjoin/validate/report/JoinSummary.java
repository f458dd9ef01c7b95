package tagjoin.validate.report;

import tagjoin.core.job.Side;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.result.Ingested;
import tagjoin.core.result.Joined.JoinedStep;
import tagjoin.core.storage.Place;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.findings.SideFindings;

/** All that is known about one validated join. */
public record JoinSummary(JoinStep step, JoinedStep done, Findings findings, Ingested ingested) {
  public String nameOf(Side side) {
    return step.input(side).name();
  }

  public SideFindings side(Side side) {
    return findings.side(side);
  }

  public long outputRows() {
    return findings.written().rows();
  }

  public Place placeOf(long origin) {
    return ingested.origins().placeOf(origin);
  }

  /** The rejected rows of all tables that make up a side. */
  long rejectedOn(Side side) {
    return step.input(side).tables().stream()
        .mapToLong(table -> ingested.table(table).rejected().count())
        .sum();
  }
}
