package tagjoin.ingest.csv;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.bytes.Bytes;
import tagjoin.formats.csv.Dialect;
import tagjoin.formats.csv.LibraryDecoder;
import tagjoin.ingest.scan.ExpectedNames;
import tagjoin.ingest.source.SourceFile;
import tagjoin.ingest.text.TextRecord;
import tagjoin.spec.TableSettings;

/**
 * Chooses the dialect that parses a file's sample best. It prefers, in this order, a header that
 * names more of the job's columns, several columns to one, more rows that fit the header, and a
 * wider header. If the table declares its columns, only the rows count. It refuses a tie.
 */
record SeparatorChoice(
    SourceFile file, TableSettings table, ExpectedNames expected, TextSample sample) {
  private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|");
  private static final String HIVE = "\u0001";
  private static final int ENOUGH_RECORDS = 3;

  /** For a text that tagjoin itself has made, in a dialect that it knows. */
  CandidateDialect only(Dialect dialect) throws IOException {
    return withEnoughRecords(() -> List.of(read(dialect))).get(0);
  }

  private List<CandidateDialect> withEnoughRecords(IOSupplier<List<CandidateDialect>> rank)
      throws IOException {
    List<CandidateDialect> ranked = rank.get();
    while (ranked.get(0).rows().size() < (sample.isLong() ? 1 : ENOUGH_RECORDS) && sample.grow()) {
      ranked = rank.get();
    }
    return ranked;
  }

  CandidateDialect best() throws IOException {
    List<CandidateDialect> ranked = withEnoughRecords(this::ranked);
    CandidateDialect best = ranked.get(0);
    if (ranked.size() > 1
        && width(best) > 1
        && fitting(best) > 0
        && order().compare(best, ranked.get(1)) == 0) {
      throw TagjoinException.unfitData(
          "%s: The separator could be %s or %s. If it is the first, %s.",
          file.line(sample.line()),
          Phrases.quoted(best.dialect().delimiter()),
          Phrases.quoted(ranked.get(1).dialect().delimiter()),
          SettingChange.ofTable("delimiter", Phrases.quoted(best.dialect().delimiter()))
              .after("give the table"));
    }
    if (!makesSense(best)) {
      refuseOtherSeparator();
    }
    return best;
  }

  private boolean makesSense(CandidateDialect candidate) {
    return table.columns().isEmpty()
        ? candidate.mentioned(expected) > 0
        : candidate.rows().isEmpty() || fitting(candidate) > 0;
  }

  /**
   * Names a separator that is not the declared one, or is never guessed, if only that makes sense.
   */
  private void refuseOtherSeparator() throws IOException {
    String declared = table.csv().delimiter();
    for (String separator : Stream.concat(SEPARATORS.stream(), Stream.of(HIVE)).toList()) {
      CandidateDialect candidate = sample.contains(separator) ? read(separator) : null;
      if (candidate != null
          && width(candidate) > 1
          && makesSense(candidate)
          && 2 * fitting(candidate) > candidate.rows().size()) {
        throw TagjoinException.unfitData(
            "%s: Its fields are separated by %s%s. %s.",
            file.line(sample.line()),
            Phrases.quoted(separator),
            declared == null ? "" : ", not by the declared " + Phrases.quoted(declared),
            SettingChange.ofTable("delimiter", Phrases.quoted(separator)).after("Give the table"));
      }
    }
  }

  private List<CandidateDialect> ranked() throws IOException {
    String declared =
        table.csv().delimiter() != null ? table.csv().delimiter() : sample.declaredByFile();
    List<String> separators = declared != null ? List.of(declared) : SEPARATORS;
    List<CandidateDialect> candidates = new ArrayList<>();
    for (String separator : separators) {
      if (sample.contains(separator)) {
        candidates.add(read(separator));
      }
    }
    // All separators that the sample lacks read it alike, as one column. That names at most one of
    // the job's columns, so it cannot beat a wider header that names one.
    Optional<String> lacking =
        separators.stream().filter(separator -> !sample.contains(separator)).findFirst();
    if (lacking.isPresent()
        && candidates.stream()
            .noneMatch(candidate -> width(candidate) > 1 && candidate.mentioned(expected) > 0)) {
      candidates.add(read(lacking.get()));
      candidates.sort(
          Comparator.comparingInt(
              candidate -> separators.indexOf(candidate.dialect().delimiter())));
    }
    candidates.sort(order().reversed());
    return candidates;
  }

  /**
   * Orders candidates from worst to best. Any file parses consistently as one column, so that
   * candidate wins only if no other names as many of the job's columns.
   */
  private Comparator<CandidateDialect> order() {
    Comparator<CandidateDialect> byRows = Comparator.comparingLong(this::fitting);
    return table.columns().isEmpty()
        ? Comparator.<CandidateDialect>comparingLong(candidate -> candidate.mentioned(expected))
            .thenComparing(candidate -> width(candidate) > 1)
            .thenComparing(byRows)
            .thenComparingInt(this::width)
        : byRows.thenComparingInt(
            candidate -> fitting(candidate) > 0 ? 0 : candidate.commonestWidth(1));
  }

  private int width(CandidateDialect candidate) {
    TextRecord header = candidate.header();
    return header == null ? table.columns().size() : header.width();
  }

  private long fitting(CandidateDialect candidate) {
    TextRecord header = candidate.header();
    int named = header == null ? width(candidate) : header.filledWidth();
    return candidate.rowsOf(candidate.recordWidth(named, width(candidate))).count()
        + (header == null ? 0 : 1);
  }

  private CandidateDialect read(String separator) throws IOException {
    Dialect padded = new Dialect(separator, true, table.csv().quote(), table.csv().escape());
    if (separator.length() == 1 && !separator.equals(" ") && sample.contains(separator + " ")) {
      CandidateDialect candidate = read(padded);
      TextRecord header = candidate.header();
      List<TextRecord> witnesses = header != null ? List.of(header) : candidate.rows();
      if (!witnesses.isEmpty()
          && witnesses.stream().allMatch(record -> hasSpaceAfterEachSeparator(record, padded))) {
        return candidate;
      }
    }
    return read(new Dialect(separator, false, padded.quote(), padded.escape()));
  }

  private CandidateDialect read(Dialect dialect) throws IOException {
    List<TextRecord> records = sample.records(dialect);
    if (!table.columns().isEmpty() || records.isEmpty()) {
      return CandidateDialect.withoutHeader(dialect, records);
    }
    return table.csv().skipLines() != null
        ? CandidateDialect.withHeaderAt(0, dialect, records)
        : CandidateDialect.findingHeader(dialect, records, expected);
  }

  /**
   * To commons-csv the space is part of the delimiter, so only then does it find as many fields.
   */
  private static boolean hasSpaceAfterEachSeparator(TextRecord record, Dialect padded) {
    return record.filledWidth() > 1
        && new LibraryDecoder(padded).decode(record.text() + " ", new Bytes()) == record.width();
  }
}
