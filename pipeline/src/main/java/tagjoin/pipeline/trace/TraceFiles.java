package tagjoin.pipeline.trace;

import static java.util.Objects.requireNonNull;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.NameIndex;
import tagjoin.formats.csv.CsvFault;
import tagjoin.formats.receipt.ReceiptFormat;
import tagjoin.formats.receipt.Receipts;
import tagjoin.pipeline.commit.RunFiles;
import tagjoin.pipeline.receipts.ReceiptTable;
import tagjoin.pipeline.trace.TraceFile.Fate;
import tagjoin.report.Report;
import tagjoin.report.json.ReportFiles;
import tagjoin.spec.JoinType;
import tagjoin.spec.Side;
import tagjoin.storage.StoredFile;

/** Chooses the files that a trace searches, and says what it cannot look at. */
final class TraceFiles {
  private final Map<String, String> wanted;
  private final List<TraceFile> files = new ArrayList<>();
  private final Set<String> knownColumns = new LinkedHashSet<>();

  /** The wanted columns that a night's Parquet parts store as numbers. */
  private final Set<String> numbers = new HashSet<>();

  /** For each kind of rows that cannot be searched, the nights that have some. */
  private final Map<String, Set<String>> leftOut = new LinkedHashMap<>();

  TraceFiles(Map<String, String> wanted) {
    this.wanted = wanted;
  }

  Set<String> numbers() {
    return numbers;
  }

  List<TraceFile> files() {
    return files;
  }

  /** Adds a night's files in the order in which its rows met their fates. */
  void add(String night, RunFiles run) throws IOException {
    Report report = run.report();
    for (Map.Entry<String, Report.Table> entry : report.tables().entrySet()) {
      String table = entry.getKey();
      addReceipts(
          night, run, Fate.REJECTED, table, Receipts.rejected(table), entry.getValue().rejected());
      addReceipts(
          night, run, Fate.DROPPED, table, Receipts.dropped(table), report.droppedRows(table));
      if (entry.getValue().filtered() > 0 && entry.getValue().filteredKept() == null) {
        leaveOut(
            night,
            "the rows that 'where' filtered out of " + table + ", which only keep_filtered keeps");
      }
    }
    for (Report.Join join : report.joins()) {
      String table = join.table();
      if (join.carry() != null) {
        for (Side side : Side.BOTH) {
          addReceipts(
              night,
              run,
              Fate.OPEN,
              table,
              Receipts.open(side),
              side.pick(join.carry().ofLeft(), join.carry().ofRight()).open());
        }
      }
      for (Side side : Side.BOTH) {
        addReceipts(
            night,
            run,
            Fate.UNMATCHED,
            table,
            Receipts.unmatched(table, side),
            side.pick(join.left(), join.right()).unmatched());
      }
      if (join.compare() != null) {
        addReceipts(
            night, run, Fate.DIFFERENT, table, Receipts.different(table), join.compare().cells());
      }
      JoinType type = JoinType.valueOf(join.type().toUpperCase(Locale.ROOT));
      long alone =
          Side.BOTH.stream()
              .filter(type::keepsUnmatched)
              .mapToLong(side -> side.pick(join.left(), join.right()).unmatched())
              .sum();
      if (join.compare() != null && join.outputRows() < join.left().matched() + alone) {
        leaveOut(night, "the pairs that skip_same left out, which are not kept");
      }
      if (type == JoinType.ANTI && join.left().matched() > 0) {
        leaveOut(
            night, "the rows that the anti join with " + table + " took out, which are not kept");
      }
    }
    Report.Output output = requireNonNull(report.output());
    noteNumbers(output);
    List<StoredFile> parts = run.parts();
    if (!hasColumns(night, output.columns(), output.rows(), "the parts")) {
      return;
    }
    if (report.iceberg() != null && !run.partsFs().exists(parts.get(0).in(run.partsFolder()))) {
      leaveOut(
          night,
          "the published rows, whose files the table no longer has. Query the table for those");
    } else {
      parts.forEach(
          part ->
              files.add(
                  new TraceFile(
                      files.size(),
                      night,
                      Fate.PUBLISHED,
                      "",
                      run.partsFolder(),
                      part,
                      output.columns(),
                      ReportFiles.partsOf(output),
                      ReceiptFormat.VERBATIM)));
    }
  }

  private void noteNumbers(Report.Output output) {
    List<String> types = output.types();
    NameIndex names = new NameIndex(output.columns());
    for (String column : wanted.keySet()) {
      if (types != null
          && names.find(column).stream()
              .anyMatch(
                  at -> ColumnType.parse(types.get(at)).filter(ColumnType::isNumber).isPresent())) {
        numbers.add(column);
      }
    }
  }

  private void addReceipts(
      String night, RunFiles run, Fate fate, String table, String folder, long rows)
      throws IOException {
    List<StoredFile> parts = Receipts.partsIn(folder, ReportFiles.filesOf(run.report()));
    if (parts.isEmpty()) {
      return;
    }
    ReceiptFormat format = ReceiptFormat.ofVersion(run.report().format());
    Path first = parts.get(0).in(run.folder());
    List<String> header;
    try (InputStream in = run.fs().open(first)) {
      header = ReceiptTable.distinct(format.readHeader(ReceiptFormat.reader(in)));
    } catch (AccessControlException
        | AccessDeniedException
        | FileNotFoundException
        | CsvFault closed) {
      if (rows > 0) {
        leaveOut(night, folder + ", which is missing or damaged, or which only its owner may read");
      }
      return;
    }
    if (fate == Fate.REJECTED ? rows > 0 : hasColumns(night, header, rows, folder)) {
      parts.forEach(
          part ->
              files.add(
                  new TraceFile(
                      files.size(), night, fate, table, run.folder(), part, header, null, format)));
    }
  }

  /** Whether there are rows to search, with every column that is asked for. */
  private boolean hasColumns(String night, List<String> header, long rows, String what) {
    knownColumns.addAll(header);
    List<String> lacking = lackedBy(header);
    if (rows > 0 && !lacking.isEmpty()) {
      leaveOut(night, what + ", with no column '" + lacking.get(0) + "'");
    }
    return rows > 0 && lacking.isEmpty();
  }

  private List<String> lackedBy(List<String> header) {
    NameIndex names = new NameIndex(header);
    return wanted.keySet().stream().filter(column -> names.find(column).isEmpty()).toList();
  }

  void leaveOut(String night, String what) {
    leftOut.computeIfAbsent(what, unseen -> new LinkedHashSet<>()).add(night);
  }

  /** Throws if no part or receipt has a column that is asked for, which is then likely misspelt. */
  void checkColumns() {
    List<String> lacking = lackedBy(List.copyOf(knownColumns));
    if (!lacking.isEmpty()) {
      throw TagjoinException.wrongJob(
              "No part or receipt that you may read has a column '%s'. %s",
              lacking.get(0),
              Phrases.nearest(lacking.get(0), knownColumns)
                  .map(near -> Message.of("Did you mean %s?", Message.name(near)))
                  .orElseGet(
                      () ->
                          Message.of("Choose from %s.", Message.names(List.copyOf(knownColumns)))))
          .coded(ErrorCode.UNKNOWN_COLUMN);
    }
  }

  List<String> notices() {
    List<String> notices = new ArrayList<>();
    leftOut.forEach(
        (what, nights) ->
            notices.add(
                "Not searched: "
                    + what
                    + " ("
                    + (nights.size() == 1
                        ? nights.iterator().next()
                        : Phrases.count(nights.size(), "night"))
                    + ")."));
    return notices;
  }
}
