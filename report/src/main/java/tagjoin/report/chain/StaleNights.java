package tagjoin.report.chain;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.io.FilenameUtils;
import tagjoin.report.Report;
import tagjoin.spec.DatedPath;

/**
 * Finds the stale outputs in a table's folder, for {@code verify} and {@code history}. They have no
 * job file, so each output's date is that of the parameter in its report that its path contains. A
 * night is stale if any {@link Link} up to it does not hold.
 */
public final class StaleNights {
  private record Output(String path, LocalDate day, Report report) {}

  private StaleNights() {}

  /**
   * Returns the first broken link of each stale output, by the output's path. {@code reports} are
   * by the paths of their outputs, which all start with {@code folder}.
   */
  public static Map<String, Link> among(String folder, Map<String, Report> reports) {
    Map<String, List<Output>> chains = new HashMap<>();
    reports.forEach(
        (path, report) ->
            dateOf(path, report)
                .ifPresent(
                    date ->
                        chains
                            .computeIfAbsent(
                                withoutDate(folder, path, date), unseen -> new ArrayList<>())
                            .add(new Output(path, DatedPath.read(date).orElseThrow(), report))));
    Map<String, Link> stale = new HashMap<>();
    for (List<Output> chain : chains.values()) {
      chain.sort(Comparator.comparing(Output::day));
      Link broken = null;
      for (int i = 1; i < chain.size(); i++) {
        Output earlier = chain.get(i - 1);
        Output later = chain.get(i);
        Link link = new Link(earlier.day(), earlier.report(), later.day(), later.report());
        broken = broken != null || link.holds() ? broken : link;
        if (broken != null) {
          stale.put(later.path(), broken);
        }
      }
    }
    return stale;
  }

  /**
   * Returns each output with {@code carry} that is a copy of another, by the two paths. The copy
   * lies beside the original under a longer name, or under a date that is not its own.
   */
  public static Map<String, String> copiesAmong(Map<String, Report> reports) {
    Map<Report, String> originals = new HashMap<>();
    Map<String, String> copies = new HashMap<>();
    Predicate<String> hasOwnDate =
        path -> dateOf(path, requireNonNull(reports.get(path))).isPresent();
    for (String path :
        reports.keySet().stream()
            .sorted(
                Comparator.comparing((String own) -> !hasOwnDate.test(own))
                    .thenComparing(String::length))
            .toList()) {
      Report report = requireNonNull(reports.get(path));
      String original = report.carry().isEmpty() ? null : originals.putIfAbsent(report, path);
      if (original != null
          && (!hasOwnDate.test(path)
              || FilenameUtils.getPath(path).equals(FilenameUtils.getPath(original)))) {
        copies.put(path, original);
      }
    }
    return copies;
  }

  /** The night of the output at {@code path}, if its path has a date. */
  public static Optional<LocalDate> nightOf(String path, Report report) {
    return dateOf(path, report).flatMap(DatedPath::read);
  }

  /** The output's date as its path writes it. If it has several, it is the last. */
  private static Optional<String> dateOf(String path, Report report) {
    return Objects.requireNonNullElse(report.params(), Map.<String, String>of()).values().stream()
        .filter(value -> path.contains(value) && DatedPath.read(value).isPresent())
        .max(Comparator.comparingInt(path::lastIndexOf));
  }

  /** A backup's own folder may be named after one of the nights in it, and then stays as it is. */
  private static String withoutDate(String folder, String path, String date) {
    int start = path.indexOf(date, folder.length()) < 0 ? 0 : folder.length();
    return path.substring(0, start)
        + path.substring(start)
            .replace(date, date.replaceAll("\\d", String.valueOf(DatedPath.DIGIT)));
  }
}
