package tagjoin.validate.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.plan.JoinStep;
import tagjoin.plan.carry.CarryPlan;
import tagjoin.plan.result.Check;
import tagjoin.plan.result.IngestResult;
import tagjoin.plan.result.JoinResult;
import tagjoin.spec.Allowance;
import tagjoin.spec.CheckType;
import tagjoin.spec.JoinChecks;
import tagjoin.spec.Side;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.findings.SideFindings;
import tagjoin.validate.proof.FailedProof;

/**
 * Applies the checks of a join with {@code carry}.
 *
 * @param steps all of the job's joins, each with its {@code findings}
 */
public record CarryChecker(
    JoinStep step,
    List<JoinStep> steps,
    List<Findings> findings,
    IngestResult ingested,
    JoinResult joined) {

  public List<Check> checks() {
    List<Check> checks = new ArrayList<>();
    checks.add(
        steps.subList(0, step.number() - 1).stream()
            .filter(this::multiplies)
            .findFirst()
            .map(this::multiplied)
            .orElseGet(this::balance));
    JoinChecks declared = step.spec().checks();
    if (declared.maxOpen() != null) {
      checks.add(
          limit(
              CheckType.MAX_OPEN,
              declared.maxOpen(),
              total(side -> of(step).side(side).open()),
              "open"));
    }
    if (declared.maxExpired() != null) {
      checks.add(
          limit(CheckType.MAX_EXPIRED, declared.maxExpired(), total(this::expired), "expired"));
    }
    return checks;
  }

  /** Warns of expired rows, even where {@code max_expired} allows them. */
  public List<Message> warnings() {
    return sides()
        .filter(side -> expired(side) > 0)
        .map(
            side ->
                Message.of(
                    "%s of '%s' expired, with no partner in '%s' after %s, and %s %s.",
                    Phrases.count(expired(side), "row"),
                    tableOf(side),
                    step.input(side.other()).name(),
                    Phrases.count(requireNonNull(step.carry()).days(), "day"),
                    expired(side) == 1 ? "is" : "are",
                    step.type().keepsUnmatched(side)
                        ? "in the result without one"
                        : "left in _unmatched"))
        .toList();
  }

  private Stream<Side> sides() {
    return step.carries().stream().map(CarryPlan::side);
  }

  private long total(ToLongFunction<Side> rows) {
    return sides().mapToLong(rows).sum();
  }

  private String tableOf(Side side) {
    return step.input(side).tables().get(0);
  }

  private Findings of(JoinStep join) {
    return findings.get(join.number() - 1);
  }

  private long expired(Side side) {
    return of(step).open(side).expired();
  }

  private boolean multiplies(JoinStep earlier) {
    SideFindings left = of(earlier).side(Side.LEFT);
    return earlier.type().writesPairs()
        && of(earlier).written().rows()
            > (earlier.type().keepsUnmatched(Side.LEFT) ? left.rows() : left.matched());
  }

  private Check multiplied(JoinStep earlier) {
    Message example =
        of(earlier).side(Side.RIGHT).repeatedKeys().keys().stream()
            .filter(key -> key.partners() > 0)
            .findFirst()
            .map(
                key ->
                    Message.of(
                        ", such as %s at %s and %s",
                        Message.key(key.key()),
                        ingested.origins().placeOf(key.first()),
                        ingested.origins().placeOf(key.second())))
            .orElse(Message.of(""));
    return result(
        CheckType.CARRY,
        false,
        Message.of(
            "%s: '%s' repeats a key%s, so the join with it multiplies a row before 'carry'. That"
                + " row could be both published and open. Remove the duplicates, give the table"
                + " 'unique', or move that join after the one with '%s'.",
            earlier.spec().place(), earlier.right().name(), example, step.right().name()));
  }

  /**
   * Adds up the fates of all rows from the night before to this join. Throws unless they balance.
   */
  private Check balance() {
    Message sums = Message.join("; ", sides().map(this::balanceOf).toList());
    return result(CheckType.CARRY, true, Message.of("%s, by count and checksum.", sums));
  }

  private Message balanceOf(Side side) {
    String table = tableOf(side);
    SideFindings own = of(step).side(side);
    long brought = ingested.broughtFor(table);
    long tonight = joined.table(table, ingested).rows().count();
    long setAside = joined.droppedOpenRows(table) + own.unmatched();
    for (JoinStep earlier : steps.subList(0, step.number() - 1)) {
      setAside += of(earlier).side(Side.LEFT).rows() - of(earlier).written().rows();
    }
    if (brought + tonight != own.matched() + setAside + own.open()) {
      throw FailedProof.of(
          "the open rows of '" + table + "'",
          "the rows brought and the new ones do not add up to those matched, set aside and open");
    }
    return Message.of(
        "%s%,d brought + %,d new = %,d matched + %,d set aside + %,d open",
        step.carries().size() == 1 ? "" : table + ": ",
        brought,
        tonight,
        own.matched(),
        setAside,
        own.open());
  }

  private Check limit(CheckType setting, Allowance most, long rows, String fate) {
    long all = total(side -> of(step).side(side).rows());
    boolean passed = most.allows(rows, all);
    Message found =
        Message.of(
            "%,d of %s of '%s' %s%s, and %s is %s.",
            rows,
            Phrases.count(all, "row"),
            sides().map(side -> step.input(side).name()).collect(joining("' and '")),
            fate,
            most.shareOf(rows, all),
            setting,
            most);
    return result(
        setting,
        passed,
        passed
            ? found
            : Message.of(
                "%s: %s Check that '%s' is complete, or raise %s.",
                step.spec().place(), found, step.right().name(), setting));
  }

  private Check result(CheckType type, boolean passed, Message finding) {
    return new Check(type, step.right().name(), passed, finding);
  }
}
