package tagjoin.ingest.form;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tagjoin.core.csv.Dialect;
import tagjoin.core.csv.LibraryDecoder;
import tagjoin.core.job.TableSpec;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.message.Words;
import tagjoin.core.row.Bytes;
import tagjoin.ingest.listing.InputFile;

/** Picks the dialect in which a file's head makes most sense. */
final class SeparatorChoice {
  private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|");
  private static final String HIVE = "\u0001";
  private static final int ENOUGH_RECORDS = 3;

  private final InputFile file;
  private final TableSpec table;
  private final Mentions mentions;
  private final Head head;

  SeparatorChoice(InputFile file, TableSpec table, Mentions mentions, Head head) {
    this.file = file;
    this.table = table;
    this.mentions = mentions;
    this.head = head;
  }

  Reading best() throws IOException {
    List<Reading> ranked = ranked();
    while (ranked.get(0).rows().size() < (head.isLong() ? 1 : ENOUGH_RECORDS) && head.grow()) {
      ranked = ranked();
    }
    Reading best = ranked.get(0);
    if (ranked.size() > 1
        && width(best) > 1
        && fitting(best) > 0
        && order().compare(best, ranked.get(1)) == 0) {
      throw TagjoinException.unfitData(
          "%s: The separator could be %s or %s. Set the table's 'delimiter'.",
          file.line(head.line()),
          Words.quoted(best.dialect().delimiter()),
          Words.quoted(ranked.get(1).dialect().delimiter()));
    }
    if (!makesSense(best)) {
      refuseOtherSeparator();
    }
    return best;
  }

  private boolean makesSense(Reading reading) {
    return table.columns().isEmpty()
        ? reading.mentioned(mentions) > 0
        : reading.rows().isEmpty() || fitting(reading) > 0;
  }

  /**
   * Names a separator that is not the declared one, or is never guessed, if only that makes sense.
   */
  private void refuseOtherSeparator() throws IOException {
    String declared = table.csv().delimiter();
    for (String separator : Stream.concat(SEPARATORS.stream(), Stream.of(HIVE)).toList()) {
      Reading reading = head.contains(separator) ? read(separator) : null;
      if (reading != null
          && width(reading) > 1
          && makesSense(reading)
          && 2 * fitting(reading) > reading.rows().size()) {
        throw TagjoinException.unfitData(
            "%s: Its fields are separated by %s%s. Give the table delimiter: %s.",
            file.line(head.line()),
            Words.quoted(separator),
            declared == null ? "" : ", not by the declared " + Words.quoted(declared),
            Words.quoted(separator));
      }
    }
  }

  private List<Reading> ranked() throws IOException {
    String declared =
        table.csv().delimiter() != null ? table.csv().delimiter() : head.declaredByFile();
    List<String> separators = declared != null ? List.of(declared) : SEPARATORS;
    // All separators that the head lacks read it alike, as one column.
    Optional<String> lacking =
        separators.stream().filter(separator -> !head.contains(separator)).findFirst();
    List<Reading> readings = new ArrayList<>();
    for (String separator : separators) {
      if (!lacking.isPresent() || separator.equals(lacking.get()) || head.contains(separator)) {
        readings.add(read(separator));
      }
    }
    readings.sort(order().reversed());
    return readings;
  }

  /** Any file reads evenly as one column, so that counts only when nothing else names as much. */
  private Comparator<Reading> order() {
    Comparator<Reading> byRows = Comparator.comparingLong(this::fitting);
    return table.columns().isEmpty()
        ? Comparator.<Reading>comparingLong(reading -> reading.mentioned(mentions))
            .thenComparing(reading -> width(reading) > 1)
            .thenComparing(byRows)
            .thenComparingInt(this::width)
        : byRows.thenComparingInt(reading -> fitting(reading) > 0 ? 0 : reading.usualWidth(1));
  }

  private int width(Reading reading) {
    HeadRecord header = reading.header();
    return header == null ? table.columns().size() : header.width();
  }

  private long fitting(Reading reading) {
    HeadRecord header = reading.header();
    return reading
            .rowsOf(
                reading.recordWidth(
                    header == null ? width(reading) : header.filledWidth(), width(reading)))
            .count()
        + (header == null ? 0 : 1);
  }

  private Reading read(String separator) throws IOException {
    Dialect padded = new Dialect(separator, true, table.csv().quote(), table.csv().escape());
    if (separator.length() == 1 && !separator.equals(" ") && head.contains(separator + " ")) {
      Reading reading = read(padded);
      HeadRecord header = reading.header();
      List<HeadRecord> witnesses = header != null ? List.of(header) : reading.rows();
      if (!witnesses.isEmpty()
          && witnesses.stream().allMatch(record -> hasSpaceAfterEachSeparator(record, padded))) {
        return reading;
      }
    }
    return read(new Dialect(separator, false, padded.quote(), padded.escape()));
  }

  private Reading read(Dialect dialect) throws IOException {
    List<HeadRecord> records = head.records(dialect);
    if (!table.columns().isEmpty() || records.isEmpty()) {
      return Reading.withoutHeader(dialect, records);
    }
    return table.csv().skipLines() != null
        ? Reading.withHeaderAt(0, dialect, records)
        : Reading.findingHeader(dialect, records, mentions);
  }

  /**
   * To commons-csv the space is part of the delimiter, so only then does it find as many fields.
   */
  private static boolean hasSpaceAfterEachSeparator(HeadRecord record, Dialect padded) {
    return record.filledWidth() > 1
        && new LibraryDecoder(padded).decode(record.text() + " ", new Bytes()) == record.width();
  }
}
