package tagjoin.validate.proof.match;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.data.row.Origins;
import tagjoin.plan.JoinStep;
import tagjoin.plan.match.MatchPlan;
import tagjoin.plan.match.Rule;
import tagjoin.plan.result.IngestResult;
import tagjoin.plan.result.JoinResult;
import tagjoin.runtime.Engine;
import tagjoin.runtime.task.Task;
import tagjoin.spec.Side;
import tagjoin.storage.Attempt;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.Audit;
import tagjoin.validate.proof.JoinProof;
import tagjoin.validate.proof.KeyAudit;
import tagjoin.validate.proof.ValidateSettings;

/**
 * Proves a join by rules.
 *
 * <ol>
 *   <li>{@link RuleProofJob} decides on the rows of each rule again. That predicts the result, the
 *       rows left for the next job, and those that stay unmatched.
 *   <li>Validation's usual job reads the result back, and writes the receipts with the reasons from
 *       {@link NoteAudit}.
 * </ol>
 *
 * <p>Each row is booked once, as matched or as left, so a row in two matches or in none changes a
 * checksum.
 */
public record MatchProof(JoinStep step, MatchPlan plan) implements JoinProof {
  @Override
  public Optional<Decided> decideByItself(
      IngestResult ingested, JoinResult joined, Engine engine, Attempt attempt) throws IOException {
    return Optional.of(RuleProofJob.run(step, ingested, joined, engine, attempt));
  }

  @Override
  public Audit audit(KeyAudit byKey, ValidateSettings settings, Findings findings, Task task) {
    return new NoteAudit(step, settings.origins(), settings.traits(), byKey, findings);
  }

  @Override
  public Optional<String> brokenRule(Findings findings) {
    MatchFindings found = MatchFindings.in(findings);
    for (Side side : Side.BOTH) {
      for (int rule = 1; rule < plan.rules().size(); rule++) {
        if (!found.rule(rule).side(side).given.isSameAs(found.rule(rule - 1).side(side).rest)) {
          return Optional.of(
              "rule '"
                  + plan.rules().get(rule - 1).name()
                  + "' did not leave the rows that it cannot match");
        }
      }
      for (int rule = 0; rule < plan.rules().size(); rule++) {
        if (!found.rule(rule).side(side).booked.isSameAs(found.rule(rule).side(side).sent)) {
          return Optional.of(
              "the rows that rule '"
                  + plan.rules().get(rule).name()
                  + "' matches and leaves are not those that it was given");
        }
      }
    }
    return findings.setAside().isSameAs(findings.unmatched())
        ? Optional.empty()
        : Optional.of("the rows that it set aside are not those that no rule matches");
  }

  @Override
  public Stream<Message> warnings(Findings findings, Origins origins) {
    List<Message> warnings = new ArrayList<>();
    for (int number = 0; number < plan.rules().size(); number++) {
      RuleFindings found = MatchFindings.in(findings).rule(number);
      String name = plan.rules().get(number).name();
      if (found.partlyFound.count > 0) {
        warnings.add(
            Message.of(
                "%s: Only some of this match's rows are there, so rule '%s' did not make it, and"
                    + " kept them from the later rules (%,d like it in all). Correct its names, or"
                    + " remove it.",
                origins.placeOf(found.partlyFound.first), name, found.partlyFound.count));
      }
      BigDecimal gap = found.money(Side.LEFT).subtract(found.money(Side.RIGHT));
      if (plan.rules().get(number) instanceof Rule.Listed && gap.signum() != 0) {
        warnings.add(
            Message.of(
                "The left and right rows that rule '%s' pairs differ by %s in all. Check its list"
                    + " for a wrong name.",
                name, Message.ofValues(gap.abs().toPlainString())));
      }
      if (found.incomplete.count > 0) {
        warnings.add(
            Message.of(
                "%s: This row does not name both a left and a right row, so rule '%s' passed over"
                    + " it (%s in all).",
                origins.placeOf(found.incomplete.first),
                name,
                Phrases.count(found.incomplete.count, "row")));
      }
    }
    return warnings.stream();
  }

  /** The rules of "repeats: cancel" have no settings to advise on. */
  @Override
  public Stream<Message> advice(Findings findings) {
    return IntStream.range(0, step.spec().match() == null ? 0 : plan.rules().size())
        .boxed()
        .flatMap(
            number ->
                MatchAdvice.on(plan.rules().get(number), MatchFindings.in(findings).rule(number))
                    .stream());
  }

  @Override
  public String whatMustAgree() {
    return "the rules";
  }
}
