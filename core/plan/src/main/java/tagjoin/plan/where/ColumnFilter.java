package tagjoin.plan.where;

import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.key.How;
import tagjoin.data.key.KeyNormalizer;
import tagjoin.data.key.KeyPart;
import tagjoin.data.key.KeyReader;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.text.Ignore;
import tagjoin.data.text.Notation;
import tagjoin.data.text.Texts;
import tagjoin.data.type.ColumnType;
import tagjoin.data.value.SortKey;
import tagjoin.data.value.SortKeyEncoder;
import tagjoin.data.value.SortKeyReader;
import tagjoin.spec.Condition;

/**
 * Evaluates one {@link Condition} of {@code where}. Listed values are compared as normalized keys,
 * and ranges as sort keys from a {@link SortKeyEncoder}.
 */
final class ColumnFilter {
  // The one field of a listed value's entry: 1 once a row has had the value.
  private static final int SEEN = 0;

  private final Condition condition;
  private final ColumnType type;
  private final Projection column;
  private final KeyReader keys;
  private final KeyTable listed = new KeyTable(1);
  private final KeyReader caseless =
      new KeyReader(List.of(KeyPart.ofText(0, How.ignoring(Ignore.CASE), Notation.PLAIN)), 1);
  private final KeyTable inAnotherCase = new KeyTable(1);
  private final Map<String, Integer> entries = new HashMap<>();
  private final SortKeyEncoder encoder;
  private final SortKeyReader sortKeys;
  private final SortKey from = new SortKey().setLeast();
  private final SortKey before = new SortKey().setGreatest();
  private final SortKey sortKey = new SortKey();

  ColumnFilter(Filter.Test test, int width) {
    this.condition = test.condition();
    this.type = test.type();
    this.column = new Projection(new int[] {test.position()}, width);
    this.keys = new KeyReader(List.of(KeyPart.of(0, type)), 1);
    this.encoder = SortKeyEncoder.of(List.of(type));
    this.sortKeys = encoder.readerOf(type);
    condition.listed().forEach(this::list);
    if (condition.from() != null) {
      bound(condition.from(), RoundingMode.CEILING, from);
    }
    if (condition.before() != null) {
      bound(condition.before(), RoundingMode.CEILING, before);
    }
    String through = condition.through();
    if (through != null) {
      SortKeyEncoder.toExclusiveEnd(
          bound(through, RoundingMode.FLOOR, before),
          type.isMoment() && !through.contains(":"),
          type.zone());
    }
  }

  /** Refuses a value such as 1.000 for a column with a decimal comma, where it may mean 1000. */
  private void refuseIfAmbiguous(String value) {
    Notation notation = type.notation();
    if (notation != null
        && type.isNumber()
        && notation.decimal() != '.'
        && value.matches("-?[1-9]\\d{0,2}\\.\\d{3}")) {
      throw TagjoinException.wrongJob(
          "%s: In 'where', a point is always the decimal mark. Write %s, or %s0 if that is meant.",
          condition.place(), value.replace(".", ""), value);
    }
  }

  private void list(String value) {
    refuseIfAmbiguous(value);
    String normalized = new KeyNormalizer(KeyPart.of(0, asTheJobWritesIt())).canonical(value);
    if (normalized == null || normalized.isEmpty()) {
      throw typeMismatch(value);
    }
    Row key = Row.of(List.of(normalized));
    entries.put(value, listed.add(key, key.hash()));
    Row folded = Row.of(List.of(Texts.caseless(value)));
    inAnotherCase.add(folded, folded.hash());
  }

  /** A job's values are in the plain notation, and its times are in the column's zone. */
  private ColumnType asTheJobWritesIt() {
    return type.in(null).inZone(type.zone());
  }

  private SortKey bound(String value, RoundingMode rounding, SortKey into) {
    refuseIfAmbiguous(value);
    if (!encoder.readerOf(asTheJobWritesIt()).read(value, rounding, into)) {
      throw typeMismatch(value);
    }
    return into;
  }

  private TagjoinException typeMismatch(String value) {
    return TagjoinException.wrongJob(
        "%s: '%s' has the type %s, and %s is not a value of that type.%s",
        condition.place(),
        condition.column(),
        type,
        Phrases.quoted(value),
        type.isMoment()
            ? " Write it as in 2026-01-31 or 2026-01-31 14:05:00, whatever format the file uses."
                + (type.zone() == null
                    ? ""
                    : " A time that is skipped or repeated when the clocks change needs its"
                        + " offset.")
            : type.isNumber()
                ? " Write it as in -1234.5, whatever format the file uses."
                : " Correct it.");
  }

  boolean passes(Row row) {
    Row value = column.of(row);
    Boolean empty = condition.empty();
    return (listed.size() == 0 || isListed(value) != condition.oneOf().isEmpty())
        && (empty == null || empty == isEmpty(value))
        && (!condition.hasARange() || isInRange(value));
  }

  private boolean isListed(Row value) {
    int entry =
        keys.read(value) == KeyReader.Status.PRESENT
            ? listed.find(keys.key(), keys.key().hash())
            : KeyTable.ABSENT;
    if (entry != KeyTable.ABSENT) {
      listed.set(entry, SEEN, 1);
    } else if (type.isText() && caseless.read(value) == KeyReader.Status.PRESENT) {
      int near = inAnotherCase.find(caseless.key(), caseless.key().hash());
      if (near != KeyTable.ABSENT) {
        inAnotherCase.set(near, SEEN, 1);
      }
    }
    return entry != KeyTable.ABSENT;
  }

  private boolean isEmpty(Row value) {
    return value.length() == 1
        || value.bytes()[value.start()] == Fields.EMPTY
        || (type.isText() && keys.read(value) == KeyReader.Status.NULL);
  }

  private boolean isInRange(Row value) {
    return sortKeys.read(value.bytes(), value.start(), value.end() - 1, sortKey)
        && !sortKey.isBefore(from)
        && sortKey.isBefore(before);
  }

  Stream<Filter.Listed> seen() {
    List<Filter.Listed> seen = new ArrayList<>();
    entries.forEach(
        (value, entry) -> {
          Row folded = Row.of(List.of(Texts.caseless(value)));
          if (listed.get(entry, SEEN) == 1) {
            seen.add(new Filter.Listed(condition.column(), value, false));
          }
          if (inAnotherCase.get(inAnotherCase.find(folded, folded.hash()), SEEN) == 1) {
            seen.add(new Filter.Listed(condition.column(), value, true));
          }
        });
    return seen.stream();
  }
}
