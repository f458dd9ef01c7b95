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
import tagjoin.data.row.Bytes;
import tagjoin.formats.csv.CsvFault;
import tagjoin.formats.csv.CsvReader;
import tagjoin.formats.csv.Dialect;
import tagjoin.ingest.scan.Chunk;
import tagjoin.ingest.scan.RowIntake;
import tagjoin.ingest.scan.Span;
import tagjoin.plan.result.Remark;
import tagjoin.spec.TableSettings;

/**
 * Reads the records of one chunk of a {@link Text}. It sees to blank lines and the footer, and a
 * format to the rest.
 */
public final class TextChunk implements RowIntake.Written {
  /** How many of a text's last records may be a footer that its table does not declare. */
  public static final int LAST_RECORDS = 6;

  private static final int RECORDS_PER_HEARTBEAT = 1 << 12;

  private final CsvReader reader;
  private final long from;
  private final Dialect dialect;
  private final Chunk chunk;
  private final RowIntake intake;
  private final Records records;
  private final TableSettings settings;
  private final TextEnd end;
  private boolean endAhead;
  private long blanks;
  private long footerLine = Long.MAX_VALUE;
  private long count;
  private boolean afterBlank;
  private boolean reachedEnd;

  /** What a format does with the records. Lines count from 0 at the chunk's first. */
  public interface Records {
    /** Gives the reader's record its fate. */
    void take(CsvReader reader, long origin, RowIntake.Written written) throws IOException;

    /** Hears of a record that follows a blank line and is not among the file's last. */
    default void afterBlank(TextRecord record) {}

    /** Hears of the file's last records above any declared footer, before it is given them. */
    default void atEnd(List<TextRecord> last, boolean firstFollowsBlank) throws IOException {}
  }

  private TextChunk(
      InputStream in,
      TextEnd end,
      long from,
      Dialect dialect,
      Chunk chunk,
      RowIntake intake,
      Records records) {
    this.end = end;
    this.settings = intake.scan().settings();
    this.reader = new CsvReader(in, dialect, settings.csv().maxRecordBytes());
    this.from = from;
    this.dialect = dialect;
    this.chunk = chunk;
    this.intake = intake;
    this.records = records;
    this.endAhead = chunk.isLast();
  }

  public static Span read(
      Text text, Dialect dialect, Chunk chunk, RowIntake intake, Records records)
      throws IOException {
    long from =
        ChunkBoundary.firstRecord(
            text, chunk, dialect, intake.scan().settings().csv().maxRecordBytes());
    if (from >= chunk.end()) {
      return Span.EMPTY;
    }
    try (InputStream in = text.open(chunk.isFirst() ? 0 : from);
        TextEnd end = new TextEnd(text, dialect)) {
      if (chunk.isFirst()) {
        CheckedInputStream head = new CheckedInputStream(in, new CRC32C());
        IOUtils.skipFully(head, from);
        intake.content().add(head.getChecksum().getValue(), from);
      }
      return new TextChunk(in, end, from, dialect, chunk, intake, records).readAll();
    }
  }

  private Span readAll() throws IOException {
    try {
      while (readSome(chunk.end() - from)) {
        intake.heartbeat();
      }
    } catch (CsvFault fault) {
      Message problem = CsvFaults.explain(fault, settings.csv().maxRecordBytes());
      if (chunk.isFirst()) {
        // Here the start is no guess and the line is known, so the other tasks can stop.
        throw TagjoinException.unfitData(
            "%s: %s",
            chunk.source().line(chunk.fileScan().extent().firstLine() + fault.line()), problem);
      }
      return span(new Remark(chunk.origin(fault.line()), problem));
    }
    Span span = mayLackTheFooter() ? span(null).unproved() : span(null);
    lookPastTheEnd();
    return span;
  }

  /** Whether blank lines have left the footer to the chunk before. One task must then read all. */
  private boolean mayLackTheFooter() {
    return chunk.isLast()
        && !chunk.isFirst()
        && blanks > 0
        && count - blanks < LAST_RECORDS + settings.footerLines().size();
  }

  private Span span(@Nullable Remark fault) {
    return new Span(from, from + reader.nextOffset(), reader.nextLine(), count, reachedEnd, fault);
  }

  private boolean readSome(long length) throws IOException {
    for (int i = 0; i < RECORDS_PER_HEARTBEAT; i++) {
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
      intake.content().add(reader.hash(), reader.length());
      take();
    }
    return true;
  }

  private void take() throws IOException {
    if (reader.isBlank()) {
      intake.blank();
      blanks++;
      afterBlank = true;
    } else if (reader.line() >= footerLine) {
      intake.skip();
    } else {
      if (afterBlank) {
        tellOfBlank();
      }
      records.take(reader, chunk.origin(reader.line()), this);
    }
  }

  private void tellOfBlank() {
    afterBlank = false;
    if (endAhead || !chunk.isLast()) {
      records.afterBlank(TextRecord.of(reader, from, 0, settings.csv().maxColumns()));
    }
  }

  /** The next chunk cannot know that its first record follows a blank line. */
  private void lookPastTheEnd() throws IOException {
    try {
      while (afterBlank && reader.next()) {
        if (!reader.isBlank()) {
          tellOfBlank();
        }
      }
    } catch (CsvFault theNextChunks) {
      // Its own task meets it too.
    }
  }

  private void lookAtTheEnd(byte @Nullable [] rest) throws IOException {
    if (rest == null) {
      return;
    }
    endAhead = false;
    List<TextRecord> last = new ArrayList<>();
    CsvReader ahead =
        new CsvReader(new ByteArrayInputStream(rest), dialect, settings.csv().maxRecordBytes());
    try {
      while (ahead.next()) {
        if (!ahead.isBlank()) {
          last.add(
              TextRecord.of(
                  ahead,
                  from + reader.nextOffset(),
                  reader.nextLine(),
                  settings.csv().maxColumns()));
        }
      }
    } catch (CsvFault metAgainInItsTurn) {
      return;
    }
    List<TextRecord> above =
        !intake.shape().endsInFooter()
            ? last
            : new DeclaredFooter(settings, dialect).split(last, chunk::origin, intake.footer());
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
