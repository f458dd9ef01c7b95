package tagjoin.plan.match;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOConsumer;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.data.key.KeyReader;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Row;
import tagjoin.data.value.SortKey;
import tagjoin.spec.Side;

/**
 * The matches that a table of listed pairs asks for. Pairs that share a row are one match: (L1, R2)
 * and (L1, R3) are L1 with R2 and R3. So each match has one name at its centre.
 */
public final class ListedMatches {
  /** Every task holds them all. */
  public static final int MOST_PAIRS = 100_000;

  // The numbers of a name's entry.
  private static final int PAIRS = 0;
  private static final int FIRST_ORIGIN = 1;
  private static final int SECOND_ORIGIN = 2;
  private static final int MATCH = 3;
  private static final int NUMBERS = 4;

  /** How many names a match has in all, and the origin of its first pair. */
  public record Match(long names, long origin) {}

  private record Pair(int left, int right, long origin) {}

  private final Rule.Listed rule;
  private final Origins origins;
  private final KeyTable left = new KeyTable(NUMBERS);
  private final KeyTable right = new KeyTable(NUMBERS);
  private final List<Match> matches = new ArrayList<>();
  private final List<Long> incomplete = new ArrayList<>();

  /** {@code rows} gives the table's rows. It throws if the pairs cannot all hold. */
  public ListedMatches(Rule.Listed rule, Origins origins, IOConsumer<BlockSink> rows)
      throws IOException {
    this.rule = rule;
    this.origins = origins;
    KeyReader leftNames = new KeyReader(rule.left().right(), rule.width());
    KeyReader rightNames = new KeyReader(rule.right().right(), rule.width());
    Map<List<Integer>, Pair> distinct = new HashMap<>();
    rows.accept(
        Block.rowsTo(
            row -> {
              if (leftNames.read(row) != KeyReader.Status.PRESENT
                  || rightNames.read(row) != KeyReader.Status.PRESENT) {
                incomplete.add(row.origin());
              } else {
                Pair pair =
                    new Pair(
                        left.add(leftNames.key(), leftNames.key().hash()),
                        right.add(rightNames.key(), rightNames.key().hash()),
                        row.origin());
                distinct.merge(
                    List.of(pair.left(), pair.right()),
                    pair,
                    (one, other) -> one.origin() < other.origin() ? one : other);
              }
              if (distinct.size() + incomplete.size() > MOST_PAIRS) {
                throw TagjoinException.unfitData(
                    "'%s' lists more than %,d pairs. Match them by a rule with 'on', or split them"
                        + " over several rules.",
                    rule.table(), MOST_PAIRS);
              }
            }));
    List<Pair> pairs =
        distinct.values().stream().sorted(Comparator.comparingLong(Pair::origin)).toList();
    for (Pair pair : pairs) {
      count(left, pair.left(), pair.origin());
      count(right, pair.right(), pair.origin());
    }
    pairs.forEach(this::addToItsMatch);
  }

  private static void count(KeyTable names, int name, long origin) {
    long pairs = names.increase(name, PAIRS, 1);
    if (pairs <= 2) {
      names.set(name, pairs == 1 ? FIRST_ORIGIN : SECOND_ORIGIN, origin);
    }
  }

  private void addToItsMatch(Pair pair) {
    long ofLeft = left.get(pair.left(), PAIRS);
    long ofRight = right.get(pair.right(), PAIRS);
    if (ofLeft > 1 && ofRight > 1) {
      throw TagjoinException.unfitData(
          "%s: This pair shares its left row with %s and its right row with %s, so the match would"
              + " have several rows on both sides. Remove one of the three.",
          origins.placeOf(pair.origin()),
          otherPlace(left, pair.left(), pair),
          otherPlace(right, pair.right(), pair));
    }
    KeyTable names = ofRight > 1 ? right : left;
    int centre = ofRight > 1 ? pair.right() : pair.left();
    if (names.get(centre, FIRST_ORIGIN) == pair.origin()) {
      names.set(centre, MATCH, matches.size());
      matches.add(new Match(1 + Math.max(ofLeft, ofRight), pair.origin()));
    }
    left.set(pair.left(), MATCH, names.get(centre, MATCH));
    right.set(pair.right(), MATCH, names.get(centre, MATCH));
  }

  private FileLine otherPlace(KeyTable names, int name, Pair pair) {
    long first = names.get(name, FIRST_ORIGIN);
    return origins.placeOf(first != pair.origin() ? first : names.get(name, SECOND_ORIGIN));
  }

  /** The origins of the table's rows that lack a name on either side, and so pair nothing. */
  public List<Long> incomplete() {
    return incomplete;
  }

  /**
   * If a pair has this name, puts the key of its match in {@code key}, and in {@code point} a
   * number that only this name has. Returns whether one does.
   */
  boolean find(Side side, Row name, Bytes key, SortKey point) {
    KeyTable names = side.pick(left, right);
    int entry = names.find(name, name.hash());
    if (entry != KeyTable.ABSENT) {
      key.clear();
      key.addLong(names.get(entry, MATCH));
      point.set(entry);
    }
    return entry != KeyTable.ABSENT;
  }

  /** The match that has a key from {@link #find}. */
  public Match matchOf(Row key) {
    return matches.get((int) Swar.word(key.bytes(), key.start()));
  }

  /**
   * The error for a name that finds the two rows with these origins. {@code point} is from {@link
   * #find}.
   */
  public TagjoinException findsSeveral(Side side, SortKey point, long one, long other) {
    KeyTable names = side.pick(left, right);
    int entry = (int) point.low();
    return TagjoinException.unfitData(
        "%s: Rule '%s' names the %s row %s, and several rows have that, as at %s and %s. Add a"
            + " column to the rule's '%s' that tells them apart.",
        origins.placeOf(names.get(entry, FIRST_ORIGIN)),
        rule.name(),
        side,
        Message.key(names.key(entry, new Row()).values()),
        origins.placeOf(one),
        origins.placeOf(other),
        side);
  }
}
