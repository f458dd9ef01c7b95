package tagjoin.pipeline.keys;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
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

/** The columns of two tables that look like a key, from their first rows. No run ever uses one. */
public final class KeyGuesses {
  private static final int MOST_COLUMNS = 60;
  private static final int MOST_COMBINED = 10;
  private static final int LONGEST_KEY = 3;
  private static final int MOST_GUESSES = 3;

  /** A few repeats are more likely a fault of the data than a sign of the wrong column. */
  private static final double NEARLY_UNIQUE = 0.9;

  private static final Pattern KEY_WORD =
      Pattern.compile("(?:id|key|code|no|nr|number|ref|reference|sku)$");

  /** The key, and what speaks for it. */
  public record Guess(List<KeySpec> on, String evidence, double score) {}

  private record Table(
      SniffedTable survey, List<String> names, List<SampledKey> columns, boolean whole) {
    static Table of(SniffedTable survey, Engine engine) throws IOException {
      Sample sample = Sample.of(survey, engine);
      List<String> names = Column.names(survey.columns());
      return new Table(
          survey,
          names,
          SampledKey.of(sample, Math.min(MOST_COLUMNS, names.size())),
          sample.isWhole());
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

  /** Of the job, only its two tables count. */
  public KeyGuesses(JobSpec job, boolean oneToOne, Engine engine) throws IOException {
    OutputSpec output = job.output();
    JobSpec tablesAlone =
        new JobSpec(
            job.name(),
            job.tables(),
            job.from(),
            List.of(),
            new OutputSpec(output.path(), List.of(), null, output.parts(), output.place()),
            job.params(),
            null);
    SniffedInputs sniffed =
        SniffedInputs.of(
            tablesAlone,
            Inputs.list(tablesAlone, engine, folder -> false, new FileVersions()),
            engine);
    this.left = Table.of(sniffed.table(job.from()), engine);
    this.right = Table.of(sniffed.table(job.joins().get(0).table()), engine);
    this.oneToOne = oneToOne;
    tryAll();
  }

  /** The likeliest first. */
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
    List<Pair> namesakes = new ArrayList<>();
    for (int l = 0; l < left.columns().size(); l++) {
      for (int r = 0; r < right.columns().size(); r++) {
        consider(List.of(new Pair(l, r)));
        if (left.name(l).equals(right.name(r)) && namesakes.size() < MOST_COMBINED) {
          namesakes.add(new Pair(l, r));
        }
      }
    }
    // In this order a set comes after all that it contains.
    for (int set = 1; set < 1 << namesakes.size(); set++) {
      List<Pair> pairs =
          BitSet.valueOf(new long[] {set}).stream().mapToObj(namesakes::get).toList();
      if (pairs.size() > 1
          && pairs.size() <= LONGEST_KEY
          && unique.stream().noneMatch(pairs::containsAll)) {
        consider(pairs);
      }
    }
  }

  private void consider(List<Pair> pairs) {
    SampledKey l =
        pairs.stream()
            .map(pair -> left.columns().get(pair.left()))
            .reduce(SampledKey::and)
            .orElseThrow();
    SampledKey r =
        pairs.stream()
            .map(pair -> right.columns().get(pair.right()))
            .reduce(SampledKey::and)
            .orElseThrow();
    double uniqueness =
        oneToOne
            ? Math.min(l.uniqueness(), r.uniqueness())
            : Math.max(l.uniqueness(), r.uniqueness());
    double kinship = kinship(pairs.get(0));
    boolean byName = pairs.size() == 1 && KEY_WORD.matcher(left.name(pairs.get(0).left())).find();
    boolean namedAsOne = byName && kinship >= 1;
    if (!namedAsOne && (!l.mayBeAKey() || !r.mayBeAKey() || uniqueness < NEARLY_UNIQUE)) {
      return;
    }
    long found = l.rowsFoundIn(r);
    double overlap =
        Math.max(
            (double) found / Math.max(1, l.rows()),
            (double) r.rowsFoundIn(l) / Math.max(1, r.rows()));
    if (kinship < 1 ? overlap < 0.5 : found == 0 && sawAll() && !namedAsOne) {
      return;
    }
    if (uniqueness == 1) {
      unique.add(pairs);
    }
    // Names count for little if few values match, unless only the first rows were seen.
    double names = (kinship + (byName ? 0.8 : 0)) * (sawAll() ? Math.min(1, 2 * overlap) : 1);
    double rows = overlap + (uniqueness == 1 ? 0.6 : uniqueness - 1);
    guesses.add(
        new Guess(
            pairs.stream().map(this::keyOf).toList(),
            evidence(l, r, found),
            names + rows - 0.1 * pairs.size()));
  }

  /** customer_id and the id of customers.csv are closer than two columns called id. */
  private double kinship(Pair pair) {
    String l = left.name(pair.left());
    String r = right.name(pair.right());
    return l.equals(r) ? 1 : Math.max(pointsAt(l, r, right), pointsAt(r, l, left));
  }

  private static double pointsAt(String name, String otherName, Table other) {
    if (!name.endsWith(otherName) || !KEY_WORD.matcher(otherName).find()) {
      return 0;
    }
    String thing = StringUtils.stripEnd(StringUtils.removeEnd(name, otherName), "_- ");
    return Texts.caseless(other.survey().spec().template()).contains(thing) ? 1.5 : 0.5;
  }

  private KeySpec keyOf(Pair pair) {
    return KeySpec.of(
        left.names().get(pair.left()),
        right.names().get(pair.right()),
        left.survey().spec().place());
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
    return sawAll()
        ? unique
            + "; matches "
            + Phrases.number(found)
            + " of the left's "
            + Phrases.count(l.rows(), "row")
        : unique;
  }
}
