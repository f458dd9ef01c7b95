package tagjoin.validate.check;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.plan.result.Check;
import tagjoin.spec.JobSpec;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.TableSpec;
import tagjoin.spec.yaml.ChecksSection;

/** The checks that {@code --accept} lets pass on this run. */
public record Accepted(Set<String> names) {
  private static final List<String> PROOFS = List.of("coverage", "unique", "proof");

  /** Throws if a name is not one of the job's checks, or is a proof. */
  public static Accepted of(Collection<String> names, JobSpec job) {
    List<String> known = new ArrayList<>(List.of("output.columns"));
    for (TableSpec table : job.tables()) {
      ChecksSection.OF_A_TABLE.forEach(check -> known.add(table.name() + "." + check));
      known.add(table.name() + ".footer");
    }
    for (JoinSpec join : job.joins()) {
      ChecksSection.OF_A_JOIN.forEach(check -> known.add(join.table() + "." + check));
      known.add(join.table() + ".match_rate");
    }
    for (String name : names) {
      if (PROOFS.contains(name.substring(name.lastIndexOf('.') + 1))) {
        throw TagjoinException.wrongJob(
            "%s checks that tagjoin's own result is correct, so --accept cannot override it."
                + " Nothing was run.",
            Phrases.quoted(name));
      }
      if (!known.contains(name)) {
        List<String> whole = known.stream().filter(check -> check.endsWith("." + name)).toList();
        throw TagjoinException.wrongJob(
            "--accept: The job has no check %s. %s",
            Phrases.quoted(name),
            Phrases.didYouMean(
                whole.size() == 1 ? whole.get(0) : name, whole.isEmpty() ? known : whole));
      }
    }
    return new Accepted(Set.copyOf(names));
  }

  /** Whether the check has failed and is let through. */
  public boolean covers(Check check) {
    return !check.passed() && names.contains(check.name());
  }

  public List<Check> blocking(List<Check> checks) {
    return checks.stream().filter(check -> !check.passed() && !covers(check)).toList();
  }
}
