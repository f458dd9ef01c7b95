package tagjoin.pipeline.keys;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tagjoin.common.message.Phrases;
import tagjoin.data.text.Texts;
import tagjoin.data.type.Column;
import tagjoin.ingest.Sample;
import tagjoin.ingest.SniffedInputs;
import tagjoin.ingest.SniffedTable;
import tagjoin.ingest.listing.FileVersions;
import tagjoin.ingest.listing.Inputs;
import tagjoin.runtime.Engine;
import tagjoin.spec.JobSpec;
import tagjoin.spec.KeySpec;
import tagjoin.spec.OutputSpec;
import tagjoin.spec.Side;

/**
 * Suggests join keys for two tables from a sample of their first rows. {@code join} and {@code
 * diff} print the suggestions when {@code --on} is missing. No run ever joins on a guess.
 *
 * <ol>
 *   <li>The candidates are every pair of one left and one right column, and combinations of up to
 *       three columns that have the same name on both sides.
 *   <li>A candidate must be nearly unique, unless its name says that it is a key. If its names are
 *       unrelated, at least half of one side's values must occur on the other.
 *   <li>Candidates are ranked by their names, the overlap of their values, and their uniqueness.
 * </ol>
 */
public final class KeyGuesses {
  private static final int MOST_COLUMNS = 60;
  private static final int MOST_COMBINED = 10;
  private static final int LONGEST_KEY = 3;
  private static final int MOST_GUESSES = 3;

  /** A few repeats are more likely a fault of the data than a sign of the wrong column. */
  private static final double NEARLY_UNIQUE = 0.9;

  private static final Pattern KEY_WORD =
      Pattern.compile("(?:id|key|code|no|nr|number|ref|reference|sku)$");

  /** A suggested key, with the evidence for it in words. */
  public record Guess(List<KeySpec> on, String evidence, double score) {}

  private record Table(
      SniffedTable sniffed, List<String> names, List<SampledKey> columns, boolean whole) {
    static Table of(SniffedTable sniffed, Engine engine) throws IOException {
      Sample sample = Sample.of(sniffed, engine);
      List<String> names = Column.names(sniffed.columns());
      List<SampledKey> columns = SampledKey.of(sample, Math.min(MOST_COLUMNS, names.size()));
      return new Table(sniffed, names, columns, sample.isWhole());
    }

    SampledKey key(Stream<Integer> positions) {
      return positions.map(columns::get).reduce(SampledKey::and).orElseThrow();
    }

    String name(int column) {
      return Texts.caseless(names.get(column));
    }
  }

  /** A column of each table. */
  private record Pair(int left, int right) {}

  private final Table left;
  private final Table right;
  private final boolean oneToOne;
  private final List<Guess> guesses = new ArrayList<>();
  private final List<List<Pair>> unique = new ArrayList<>();

  /** Samples the job's two tables and scores the candidates. The rest of the job is ignored. */
  public KeyGuesses(JobSpec job, boolean oneToOne, Engine engine) throws IOException {
    OutputSpec own = job.output();
    OutputSpec output =
        new OutputSpec(own.path(), List.of(), null, own.parts(), null, null, own.place());
    JobSpec tablesAlone =
        new JobSpec(
            job.name(),
            job.tables(),
            job.from(),
            List.of(),
            output,
            job.params(),
            null,
            job.text(),
            job.catalog());
    Inputs inputs = Inputs.list(tablesAlone, engine, folder -> false, new FileVersions());
    SniffedInputs sniffed = SniffedInputs.of(tablesAlone, inputs, engine);
    this.left = Table.of(sniffed.table(job.from()), engine);
    this.right = Table.of(sniffed.table(job.joins().get(0).table()), engine);
    this.oneToOne = oneToOne;
    tryAll();
  }

  /** Returns the best guesses, the likeliest first. */
  public List<Guess> best() {
    return guesses.stream()
        .sorted(Comparator.comparingDouble(guess -> -guess.score()))
        .limit(MOST_GUESSES)
        .toList();
  }

  /** Whether every row was looked at. */
  public boolean sawAll() {
    return left.whole() && right.whole();
  }

  public List<String> columns(Side side) {
    return side.pick(left, right).names();
  }

  private void tryAll() {
    List<Pair> sameNamed = new ArrayList<>();
    for (int l = 0; l < left.columns().size(); l++) {
      for (int r = 0; r < right.columns().size(); r++) {
        consider(List.of(new Pair(l, r)));
        if (left.name(l).equals(right.name(r)) && sameNamed.size() < MOST_COMBINED) {
          sameNamed.add(new Pair(l, r));
        }
      }
    }
    // Counting through the bit masks visits each set after all its subsets, so a set is skipped if
    // a subset of it is already unique.
    for (int set = 1; set < 1 << sameNamed.size(); set++) {
      List<Pair> pairs =
          BitSet.valueOf(new long[] {set}).stream().mapToObj(sameNamed::get).toList();
      if (pairs.size() > 1
          && pairs.size() <= LONGEST_KEY
          && unique.stream().noneMatch(pairs::containsAll)) {
        consider(pairs);
      }
    }
  }

  private void consider(List<Pair> pairs) {
    SampledKey l = left.key(pairs.stream().map(Pair::left));
    SampledKey r = right.key(pairs.stream().map(Pair::right));
    double uniqueness =
        oneToOne
            ? Math.min(l.uniqueness(), r.uniqueness())
            : Math.max(l.uniqueness(), r.uniqueness());
    double nameScore = nameScore(pairs.get(0));
    boolean byName = pairs.size() == 1 && KEY_WORD.matcher(left.name(pairs.get(0).left())).find();
    boolean namedAsOne = byName && nameScore >= 1;
    if (!namedAsOne && (!l.mayBeAKey() || !r.mayBeAKey() || uniqueness < NEARLY_UNIQUE)) {
      return;
    }
    long found = l.rowsFoundIn(r);
    double overlap =
        Math.max(
            (double) found / Math.max(1, l.rows()),
            (double) r.rowsFoundIn(l) / Math.max(1, r.rows()));
    if (nameScore < 1 ? overlap < 0.5 : found == 0 && sawAll() && !namedAsOne) {
      return;
    }
    if (uniqueness == 1) {
      unique.add(pairs);
    }
    // Names count for little if few values match, unless only the first rows were seen.
    double names = (nameScore + (byName ? 0.8 : 0)) * (sawAll() ? Math.min(1, 2 * overlap) : 1);
    double rows = overlap + (uniqueness == 1 ? 0.6 : uniqueness - 1);
    guesses.add(
        new Guess(
            pairs.stream().map(this::keyOf).toList(),
            evidence(l, r, found),
            names + rows - 0.1 * pairs.size()));
  }

  /**
   * Scores how closely two columns' names are related. For example, customer_id and the id of
   * customers.csv score higher than two columns called id.
   */
  private double nameScore(Pair pair) {
    String l = left.name(pair.left());
    String r = right.name(pair.right());
    return l.equals(r) ? 1 : Math.max(pointsAt(l, r, right), pointsAt(r, l, left));
  }

  private static double pointsAt(String name, String otherName, Table other) {
    if (!name.endsWith(otherName) || !KEY_WORD.matcher(otherName).find()) {
      return 0;
    }
    String thing = StringUtils.stripEnd(StringUtils.removeEnd(name, otherName), "_- ");
    return Texts.caseless(other.sniffed().spec().template()).contains(thing) ? 1.5 : 0.5;
  }

  private KeySpec keyOf(Pair pair) {
    return KeySpec.of(
        left.names().get(pair.left()),
        right.names().get(pair.right()),
        left.sniffed().spec().place());
  }

  private String evidence(SampledKey l, SampledKey r, long found) {
    boolean onLeft = l.uniqueness() >= NEARLY_UNIQUE;
    boolean onRight = r.uniqueness() >= NEARLY_UNIQUE;
    String unique =
        !onLeft && !onRight
            ? "not unique"
            : ((onLeft && l.uniqueness() < 1) || (onRight && r.uniqueness() < 1)
                    ? "nearly unique "
                    : "unique ")
                + (onLeft && onRight ? "on both sides" : onLeft ? "on the left" : "on the right");
    String matches = Phrases.number(found) + " of the left's " + Phrases.count(l.rows(), "row");
    return sawAll() ? unique + "; matches " + matches : unique;
  }
}
