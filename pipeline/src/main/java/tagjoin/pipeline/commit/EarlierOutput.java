package tagjoin.pipeline.commit;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.report.Report;

/**
 * An output that tagjoin published, as a later run for the same place finds it.
 *
 * @param name what messages call it
 * @param damage finds how it has changed since, if it has
 * @param checkOnlyOurs throws if replacing it would delete what tagjoin did not publish
 */
public record EarlierOutput(
    String name, Report report, IOSupplier<List<String>> damage, IORunnable checkOnlyOurs) {
  /** See {@link Committer#upToDate}. */
  public Optional<Report> upToDate(Report.Provenance wanted, boolean replace) throws IOException {
    Report.Provenance published = requireNonNull(report.provenance());
    List<String> changes = InputChanges.between(published, wanted);
    boolean same = changes.isEmpty() && wanted.fingerprint().equals(published.fingerprint());
    boolean wantedAsItIs = same && (!replace || wanted.build().equals(published.build()));
    List<String> problems = wantedAsItIs ? damage.get() : List.of();
    if (wantedAsItIs && problems.isEmpty()) {
      return Optional.of(report);
    }
    checkOnlyOurs.run();
    if (!replace) {
      throw TagjoinException.wrongJob(
              "%s %s. It was left as it is. Add --replace to replace it, or choose another output.",
              name,
              same
                  ? "has changed since it was published: " + Phrases.some(problems)
                  : changes.isEmpty()
                      ? "holds an output from other inputs or settings"
                      : "holds an output from other inputs: since it was published, "
                          + Phrases.some(changes))
          .coded(ErrorCode.OUTPUT_EXISTS);
    }
    return Optional.empty();
  }
}
