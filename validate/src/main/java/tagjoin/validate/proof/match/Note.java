package tagjoin.validate.proof.match;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Row;
import tagjoin.runtime.sort.RowSets;
import tagjoin.validate.diagnose.Reason;

/**
 * Why one rule did not match a row that had its key. The row's receipt gets the weightiest of its
 * notes, if no later rule matches it.
 *
 * @param candidates how many rows of the other side it could have matched
 * @param first the origins of the first few of those
 */
record Note(Reason reason, long candidates, List<Long> first) {
  static final int MOST_PLACES = 5;
  private static final List<Reason> REASONS =
      List.of(Reason.AMBIGUOUS, Reason.SUM_DIFFERS, Reason.TOO_FAR);
  static final Note TOO_FAR = new Note(Reason.TOO_FAR, 0, List.of());
  static final Note SUM_DIFFERS = new Note(Reason.SUM_DIFFERS, 0, List.of());

  /**
   * Among notes of one reason, the one with the fewest candidates helps most. The rest keeps the
   * choice the same on every run.
   */
  static final Comparator<Note> WEIGHTIEST_FIRST =
      Comparator.comparing(Note::reason)
          .thenComparingLong(Note::candidates)
          .thenComparing(
              note -> note.first().stream().mapToLong(Long::longValue).toArray(), Arrays::compare);

  /** For a row whose candidates are all of {@code others}. */
  static Note ambiguous(RowSets others) throws IOException {
    List<Long> first = new ArrayList<>();
    others.seek(0).next(Math.min(MOST_PLACES, others.rows()), row -> first.add(row.origin()));
    return new Note(Reason.AMBIGUOUS, others.rows(), first);
  }

  /** Stores it as a row whose origin is {@code about}. */
  Row asRow(long about, Bytes own, Row view) {
    own.clear();
    own.addLong(REASONS.indexOf(reason));
    own.addLong(candidates);
    first.forEach(own::addLong);
    return view.view(own, about);
  }

  static Note of(Row stored) {
    List<Long> numbers =
        IntStream.range(0, stored.length() / Long.BYTES)
            .mapToObj(i -> Swar.word(stored.bytes(), stored.start() + i * Long.BYTES))
            .toList();
    return new Note(
        REASONS.get(numbers.get(0).intValue()), numbers.get(1), numbers.subList(2, numbers.size()));
  }

  /** The places of its candidates, as in "ledger.csv:7; ledger.csv:9". */
  String places(Origins origins) {
    String named =
        first.stream().map(origin -> origins.placeOf(origin).toString()).collect(joining("; "));
    return candidates > first.size()
        ? named + "; and " + (candidates - first.size()) + " more"
        : named;
  }
}
