package tagjoin.validate.findings;

import java.util.HashMap;
import java.util.Map;
import tagjoin.core.job.Side;
import tagjoin.validate.proof.RowSum;

/** What validation found about one join. Each task fills one, and they add up. */
public final class Findings {
  private final SideFindings left = new SideFindings();
  private final SideFindings right = new SideFindings();
  private final RowSum predicted = new RowSum();
  private final RowSum written = new RowSum();
  private final TopKeys placeholders = new TopKeys();
  private final TopKeys runaways = new TopKeys();
  private final Map<Integer, Long> matchedWords = new HashMap<>();
  private long setAside;
  private long wronglySetAside;
  private long rejected;

  public SideFindings side(Side side) {
    return side == Side.LEFT ? left : right;
  }

  /** Whether both sides have rows and yet none matches. */
  public boolean nothingMatches() {
    return left.matched() == 0 && left.rows() > 0 && right.rows() > 0;
  }

  public RowSum predicted() {
    return predicted;
  }

  public RowSum written() {
    return written;
  }

  /** Keys such as "N/A" that matched each other, counted from the left. */
  public TopKeys placeholders() {
    return placeholders;
  }

  /**
   * Keys past the {@link Runaway} limit, counted from the left; {@code second} is the first right
   * row.
   */
  public TopKeys runaways() {
    return runaways;
  }

  /** Whether the rows that the join set aside are as many, key by key, as the unmatched rows. */
  public boolean setAsideAreTheUnmatched() {
    return wronglySetAside == 0 && setAside == left.unmatched() + right.unmatched();
  }

  /** How many rejected records were copied to {@code _rejected}. */
  public long rejected() {
    return rejected;
  }

  public void addSetAside(boolean isUnmatched) {
    setAside++;
    wronglySetAside += isUnmatched ? 0 : 1;
  }

  /**
   * How many left rows match with a word in this column of the key, which how: number could not
   * read.
   */
  public long matchedWords(int column) {
    return matchedWords.getOrDefault(column, 0L);
  }

  public void addMatchedWords(int column, long rows) {
    matchedWords.merge(column, rows, Long::sum);
  }

  public void addRejected() {
    rejected++;
  }

  public void add(Findings other) {
    left.add(other.left);
    right.add(other.right);
    predicted.add(other.predicted);
    written.add(other.written);
    placeholders.addAll(other.placeholders);
    runaways.addAll(other.runaways);
    other.matchedWords.forEach(this::addMatchedWords);
    setAside += other.setAside;
    wronglySetAside += other.wronglySetAside;
    rejected += other.rejected;
  }
}
