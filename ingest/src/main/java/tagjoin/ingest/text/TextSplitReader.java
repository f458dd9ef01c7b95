package tagjoin.ingest.text;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.bytes.Bytes;
import tagjoin.formats.csv.CsvFault;
import tagjoin.formats.csv.CsvReader;
import tagjoin.formats.csv.Dialect;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.RangeRead;
import tagjoin.ingest.scan.RecordRouter;
import tagjoin.plan.result.RecordMessage;
import tagjoin.runtime.task.Heartbeat;
import tagjoin.spec.TableSettings;

/**
 * Reads the records of one split of a {@link Text}, for CSV, JSON Lines and workbooks.
 *
 * <ol>
 *   <li>{@link SplitBoundary} finds the first record that starts in the split.
 *   <li>Each record is counted and hashed. Blank lines and the declared footer get their fates
 *       here, and every other record goes to the format's {@link Records}.
 *   <li>In a file's last split, {@link TextEnd} supplies the last records ahead of time, so the
 *       footer is known before the reader reaches it.
 * </ol>
 */
public final class TextSplitReader implements RecordRouter.Written {
  /** How many of a text's last records may be a footer that its table does not declare. */
  public static final int LAST_RECORDS = 6;

  private final CsvReader reader;
  private final long from;
  private final Dialect dialect;
  private final FileSplit split;
  private final RecordRouter router;
  private final Records records;
  private final TableSettings settings;
  private final TextEnd end;
  private boolean endAhead;
  private long blanks;
  private long footerLine = Long.MAX_VALUE;
  private long count;
  private boolean afterBlank;
  private boolean reachedEnd;

  /** What a format does with the records. Lines count from 0 at the split's first. */
  public interface Records {
    /** Gives the reader's record its fate. */
    void take(CsvReader reader, long origin, RecordRouter.Written written) throws IOException;

    /** Called for a record that follows a blank line and is not among the file's last. */
    default void afterBlank(TextRecord record) {}

    /**
     * Called with the file's last records above any declared footer, before {@link #take} gets
     * them.
     */
    default void atEnd(List<TextRecord> last, boolean firstFollowsBlank) throws IOException {}
  }

  private TextSplitReader(
      InputStream in,
      TextEnd end,
      long from,
      Dialect dialect,
      FileSplit split,
      RecordRouter router,
      Records records) {
    this.end = end;
    this.settings = router.scan().settings();
    this.reader = new CsvReader(in, dialect, settings.csv().maxRecordBytes());
    this.from = from;
    this.dialect = dialect;
    this.split = split;
    this.router = router;
    this.records = records;
    this.endAhead = split.isLast();
  }

  public static RangeRead read(
      Text text, Dialect dialect, FileSplit split, RecordRouter router, Records records)
      throws IOException {
    long from =
        SplitBoundary.firstRecord(
            text, split, dialect, router.scan().settings().csv().maxRecordBytes());
    if (from >= split.end()) {
      return RangeRead.EMPTY;
    }
    try (InputStream in = text.open(split.isFirst() ? 0 : from);
        TextEnd end = new TextEnd(text, dialect)) {
      if (split.isFirst()) {
        CheckedInputStream preamble = new CheckedInputStream(in, new CRC32C());
        IOUtils.skipFully(preamble, from);
        router.content().add(preamble.getChecksum().getValue());
      }
      return new TextSplitReader(in, end, from, dialect, split, router, records).readAll();
    }
  }

  private RangeRead readAll() throws IOException {
    try {
      while (readSome(split.end() - from)) {
        router.heartbeat();
      }
    } catch (CsvFault fault) {
      Message problem = CsvFaults.explain(fault, settings.csv().maxRecordBytes());
      if (split.isFirst()) {
        // The first split's start and line numbers are certain, so fail now and stop the other
        // tasks.
        throw TagjoinException.unfitData(
            "%s: %s",
            split.source().line(split.fileScan().range().firstLine() + fault.line()), problem);
      }
      return rangeRead(new RecordMessage(split.origin(fault.line()), problem));
    }
    RangeRead range = mayLackTheFooter() ? rangeRead(null).unproved() : rangeRead(null);
    lookPastTheEnd();
    return range;
  }

  /**
   * Whether trailing blank lines may have pushed the footer into the previous split. One task must
   * then read the whole file.
   */
  private boolean mayLackTheFooter() {
    return split.isLast()
        && !split.isFirst()
        && blanks > 0
        && count - blanks < LAST_RECORDS + settings.footerLines().size();
  }

  private RangeRead rangeRead(@Nullable RecordMessage fault) {
    return new RangeRead(
        from, from + reader.nextOffset(), reader.nextLine(), count, reachedEnd, fault);
  }

  private boolean readSome(long length) throws IOException {
    for (int i = 0; i < Heartbeat.STEPS; i++) {
      if (endAhead) {
        lookAtTheEnd(end.aheadOf(reader, from));
      }
      if (reader.nextOffset() >= length) {
        return false;
      }
      if (!reader.next()) {
        reachedEnd = true;
        return false;
      }
      count++;
      router.content().add(reader.hash());
      take();
    }
    return true;
  }

  private void take() throws IOException {
    if (reader.isBlank()) {
      router.blank();
      blanks++;
      afterBlank = true;
    } else if (reader.line() >= footerLine) {
      router.skip();
    } else {
      if (afterBlank) {
        tellOfBlank();
      }
      records.take(reader, split.origin(reader.line()), this);
    }
  }

  private void tellOfBlank() {
    afterBlank = false;
    if (endAhead || !split.isLast()) {
      records.afterBlank(TextRecord.of(reader, from, 0, settings.csv().maxColumns()));
    }
  }

  /**
   * Reports the next split's first record if it follows a blank line, which that split's task
   * cannot see.
   */
  private void lookPastTheEnd() throws IOException {
    try {
      while (afterBlank && reader.next()) {
        if (!reader.isBlank()) {
          tellOfBlank();
        }
      }
    } catch (CsvFault ofTheNextSplit) {
      // The next split's task meets the same fault and reports it.
    }
  }

  private void lookAtTheEnd(byte @Nullable [] rest) throws IOException {
    if (rest == null) {
      return;
    }
    endAhead = false;
    long offset = from + reader.nextOffset();
    List<TextRecord> last = new ArrayList<>();
    CsvReader ahead =
        new CsvReader(new ByteArrayInputStream(rest), dialect, settings.csv().maxRecordBytes());
    try {
      while (ahead.next()) {
        if (!ahead.isBlank()) {
          last.add(TextRecord.of(ahead, offset, reader.nextLine(), settings.csv().maxColumns()));
        }
      }
    } catch (CsvFault metAgainInItsTurn) {
      return;
    }
    List<TextRecord> above =
        !router.shape().endsInFooter()
            ? last
            : new DeclaredFooter(settings, dialect).split(last, split::origin, router.footer());
    footerLine = above.size() < last.size() ? last.get(above.size()).line() : footerLine;
    records.atEnd(above, afterBlank || (!last.isEmpty() && last.get(0).line() > reader.nextLine()));
  }

  @Override
  public long lines() {
    return reader.nextLine() - reader.line();
  }

  @Override
  public void addTextTo(Bytes row) {
    reader.addTextTo(row);
  }
}
