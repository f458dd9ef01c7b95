package tagjoin.ingest.listing;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.GlobPattern;
import tagjoin.spec.Location;

/** The rules by which a path's names find files, on a disk and in an archive alike. */
public final class Globs {
  static final String ANY_FOLDERS = "**";

  private Globs() {}

  /**
   * Whether a name is hidden. As in Hive and Spark, it is if it starts with "_" or ".", unless the
   * pattern starts with the same character.
   */
  public static boolean hides(String pattern, String name) {
    return Stream.of("_", ".")
        .anyMatch(first -> name.startsWith(first) && !pattern.startsWith(first));
  }

  /**
   * A match of a pattern against a file's path. {@code below} are the path's names after the
   * matched ones, and {@code hidden} tells whether a wildcard matched a hidden name.
   */
  public record Match(List<String> below, boolean hidden) {}

  /**
   * Matches a pattern against a file or a folder above it. Of several matches, it returns the one
   * with the fewest names left over.
   */
  public static Optional<Match> match(List<String> pattern, List<String> names) {
    if (pattern.isEmpty() || names.isEmpty()) {
      return pattern.isEmpty() ? Optional.of(new Match(names, false)) : Optional.empty();
    }
    String wanted = pattern.get(0);
    List<String> rest = pattern.subList(1, pattern.size());
    if (!wanted.contains(ANY_FOLDERS)) {
      return matchFirst(wanted, rest, names);
    }
    String[] around = wanted.split("\\*{2,}", 2);
    boolean alone = around[0].isEmpty() && around[1].isEmpty();
    return Stream.of(
            match(
                alone && !rest.isEmpty() ? rest : before(rest, around[0] + "*" + around[1]), names),
            matchFirst(around[0] + "*", before(rest, ANY_FOLDERS + around[1]), names))
        .flatMap(Optional::stream)
        .min(Comparator.comparing(match -> match.below().size()));
  }

  private static Optional<Match> matchFirst(String wanted, List<String> rest, List<String> names) {
    String name = names.get(0);
    return name.equals(wanted) || (Location.isGlob(wanted) && new GlobPattern(wanted).matches(name))
        ? match(rest, names.subList(1, names.size()))
            .map(match -> new Match(match.below(), match.hidden() || hides(wanted, name)))
        : Optional.empty();
  }

  static List<String> before(List<String> rest, String first) {
    return Stream.concat(Stream.of(first), rest.stream()).toList();
  }
}
