package tagjoin.validate.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.plan.result.Check;
import tagjoin.spec.CheckType;
import tagjoin.spec.CheckType.Scope;
import tagjoin.spec.JobSpec;

/** The checks that {@code --accept} lets pass on this run. */
public record Accepted(Set<String> names) {

  /** Throws if a name is not one of the job's checks, or is a proof. */
  public static Accepted of(Collection<String> names, JobSpec job) {
    List<String> known = allOf(job);
    for (String name : names) {
      String type = name.substring(name.lastIndexOf('.') + 1);
      if (Arrays.stream(CheckType.values())
          .anyMatch(own -> own.isProof() && own.toString().equals(type))) {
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

  /** Those of an earlier run's accepted checks that the job still has. */
  public static List<String> stillKnown(List<String> names, JobSpec job) {
    return names.stream().filter(allOf(job)::contains).toList();
  }

  private static List<String> allOf(JobSpec job) {
    List<String> known = new ArrayList<>(namesOf(Scope.OUTPUT, CheckType.OUTPUT));
    job.tables().forEach(table -> known.addAll(namesOf(Scope.TABLE, table.name())));
    job.joins().forEach(join -> known.addAll(namesOf(Scope.JOIN, join.table())));
    return known;
  }

  private static List<String> namesOf(Scope scope, String subject) {
    return CheckType.allOf(scope).stream()
        .filter(type -> !type.isProof())
        .map(type -> type.nameFor(subject))
        .toList();
  }

  /** Whether the check has failed and is let through. */
  public boolean covers(Check check) {
    return !check.passed() && names.contains(check.name());
  }

  public List<Check> blocking(List<Check> checks) {
    return checks.stream().filter(check -> !check.passed() && !covers(check)).toList();
  }
}
