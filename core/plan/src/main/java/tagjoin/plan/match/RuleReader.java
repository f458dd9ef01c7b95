package tagjoin.plan.match;

import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.KeyPart;
import tagjoin.data.key.KeyReader;
import tagjoin.data.key.PointReader;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.value.SortKey;
import tagjoin.plan.compare.CellNormalizer;
import tagjoin.spec.Side;

/**
 * Reads what one rule sorts a side's rows by: a key, and up to two points. Under {@code near} the
 * points are the row's values in the windows. Under {@code listed} the key is the row's match, and
 * the point stands for its name. A sum has no points, since it takes every row of a key.
 */
public final class RuleReader implements PointReader {
  private final Side side;
  private final int points;
  private final KeyReader keys;
  private final KeyReader bucketKeys;
  private final int bucketParts;
  private final @Nullable ListedMatches listed;
  private final List<BiPredicate<Row, SortKey>> windows;
  private final SortKey first = new SortKey();
  private final SortKey second = new SortKey();
  private final Bytes match = new Bytes();
  private final Row matchView = new Row();

  /**
   * {@code compared} reads the side's compared cells. {@code listed} is null unless the rule is
   * {@link Rule.Listed}. {@code bucketKey} is the start of the rule's key, if only that picks a
   * row's bucket, and is otherwise empty.
   */
  public RuleReader(
      Rule rule,
      Side side,
      int width,
      CellNormalizer compared,
      @Nullable ListedMatches listed,
      List<KeyPart> bucketKey) {
    KeyReader.Suffix cells =
        (built, key, row) -> {
          compared.normalize(compared.cellsOf(row)).copyTo(built);
          return true;
        };
    this.side = side;
    this.points = rule.points();
    this.keys =
        new KeyReader(
            rule.key(side),
            width,
            rule instanceof Rule.Pairs pairs && pairs.cancels() ? cells : null);
    this.bucketKeys = new KeyReader(bucketKey, width);
    this.bucketParts = bucketKey.size();
    this.listed = listed;
    this.windows =
        rule instanceof Rule.Pairs
            ? rule.windows().stream().map(window -> window.points(side)).toList()
            : List.of();
  }

  @Override
  public int points() {
    return points;
  }

  /**
   * Reads the row's key and points. A null point makes its key null, and so does a name that no
   * listed pair has.
   */
  public KeyReader.Status statusOf(Row row) {
    for (int i = 0; i < windows.size(); i++) {
      if (!windows.get(i).test(row, i == 0 ? first : second)) {
        return KeyReader.Status.NULL;
      }
    }
    KeyReader.Status status = keys.read(row);
    return listed == null
            || (status == KeyReader.Status.PRESENT && listed.find(side, keys.key(), match, first))
        ? status
        : KeyReader.Status.NULL;
  }

  @Override
  public boolean read(Row row) {
    return statusOf(row) == KeyReader.Status.PRESENT;
  }

  @Override
  public Row key() {
    return listed == null ? keys.key() : matchView.view(match, 0);
  }

  @Override
  public long bucketHash(Row row, boolean hasKey) {
    if (bucketParts > 0 && hasKey) {
      Row key = keys.key();
      return ByteHash.of(
          key.bytes(), key.start(), Fields.skip(key.bytes(), key.start(), bucketParts));
    }
    // A row without this rule's key may still have that of a later one.
    return bucketParts > 0 && bucketKeys.read(row) == KeyReader.Status.PRESENT
        ? bucketKeys.key().hash()
        : PointReader.super.bucketHash(row, hasKey);
  }

  @Override
  public SortKey first() {
    return first;
  }

  @Override
  public SortKey second() {
    return second;
  }
}
