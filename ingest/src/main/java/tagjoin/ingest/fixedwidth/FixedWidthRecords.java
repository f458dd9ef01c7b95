package tagjoin.ingest.fixedwidth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tagjoin.common.message.Message;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.data.type.Column;
import tagjoin.formats.csv.CsvReader;
import tagjoin.formats.csv.Dialect;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.RecordRouter;
import tagjoin.ingest.scan.TableScan;
import tagjoin.ingest.text.DeclaredFooter;
import tagjoin.ingest.text.TextRecord;
import tagjoin.ingest.text.TextSplitReader;
import tagjoin.plan.result.IngestedTable.Reject;
import tagjoin.plan.result.RecordMessage;
import tagjoin.spec.Width;

/**
 * Checks the length of each line, and passes its used columns to the {@link RecordRouter}. A line
 * may be short, since many programs drop the spaces at its end, but it may not end inside a typed
 * value.
 */
final class FixedWidthRecords implements TextSplitReader.Records {
  private final FileSplit split;
  private final RecordRouter router;
  private final boolean padsLines;
  private final List<Width> widths;
  private final LineCutter cutter;
  private final int[] used;
  private final int[] all;
  private final Map<Integer, Column> columns;
  private final RowSink wholeRecords;
  private final DeclaredFooter footer;

  /**
   * The first bytes of the footer's lines that start with a word such as TRL. No other line need be
   * matched against it.
   */
  private final BitSet footerStarts = new BitSet();

  private final Bytes fields = new Bytes();
  private final Row row = new Row();

  FixedWidthRecords(FileSplit split, RecordRouter router, boolean padsLines) {
    this.split = split;
    this.router = router;
    this.padsLines = padsLines;
    this.widths = requireNonNull(router.scan().settings().widths());
    this.cutter = new LineCutter(widths);
    this.used = router.shape().fields().stream().mapToInt(TableScan.Field::position).toArray();
    this.all = IntStream.range(0, widths.size()).toArray();
    this.columns = router.columnsByPosition();
    this.footer = new DeclaredFooter(router.scan().settings(), Dialect.LINES);
    router.scan().settings().footerLines().stream()
        .filter(OddLines::hasALabel)
        .forEach(line -> footerStarts.set(Byte.toUnsignedInt(line.getBytes(UTF_8)[0])));
    this.wholeRecords = router.wholeRecords(widths.stream().map(Width::column).toList());
  }

  @Override
  public void take(CsvReader reader, long origin, RecordRouter.Written written) throws IOException {
    if (reader.width() != 1) {
      router.reject(
          "control_character",
          origin,
          written,
          () -> new Reject(origin, Message.of("the line has the control character U+001E"), null));
      return;
    }
    if (footerStarts.get(Byte.toUnsignedInt(reader.fields().array()[0])) && isAFooter(reader)) {
      router.reject(
          "repeated_footer",
          origin,
          written,
          () ->
              new Reject(
                  origin,
                  Message.of("the line is the footer, and more lines follow it"),
                  Message.of(
                      "If the file holds several batches, split it into one file for each.")));
      return;
    }
    cutter.start(reader.fields().array(), reader.fields().length() - 1, reader.isSurelyAscii());
    if (cutter.characters() != cutter.fullWidth() && rejectsItsLength(reader, origin, written)) {
      return;
    }
    if (router.hasUnusedColumns() && router.scan().hashesRecords()) {
      cutter.cut(all, fields);
      wholeRecords.accept(row.view(fields, origin));
    }
    cutter.cut(used, fields);
    router.accept(row.view(fields, origin), written);
  }

  /** A row may start as the footer does, but then it is likely to fill its last column. */
  private boolean isAFooter(CsvReader reader) {
    String text = reader.text().stripTrailing();
    return OddLines.hasALabel(text)
        && text.codePointCount(0, text.length())
            <= cutter.fullWidth() - widths.get(widths.size() - 1).characters()
        && footer.has(TextRecord.of(reader, 0, 1, 1));
  }

  private boolean rejectsItsLength(CsvReader reader, long origin, RecordRouter.Written written)
      throws IOException {
    int length = cutter.characters();
    if (length > cutter.fullWidth()) {
      router.reject(
          "too_long",
          origin,
          written,
          () ->
              new Reject(
                  origin,
                  Message.of(
                      "the line has %,d characters, and the widths add up to %,d",
                      length, cutter.fullWidth()),
                  Message.of(
                      "If each line ends in a filler, give it a width too. If only those with"
                          + " accents are long, check 'encoding'. 'tagjoin plan' shows where the"
                          + " first lines are cut.")));
      return true;
    }
    Column last = columns.get(cutter.endsInside());
    boolean cutsAValue = last != null && !last.type().isText();
    if (cutsAValue || (padsLines && !reader.hasALineEnd())) {
      Message where =
          last != null && cutsAValue
              ? Message.of("inside column %s", Message.name(last.name()))
              : Message.of("where the file breaks off");
      router.reject(
          "too_short",
          origin,
          written,
          () ->
              new Reject(
                  origin,
                  Message.of(
                      "the line ends %s, after %,d of its %,d characters",
                      where, length, cutter.fullWidth()),
                  reader.fields().length() - 1 == cutter.fullWidth()
                      ? Message.of(
                          "It has the right number of bytes, but 'widths' counts characters. Ask"
                              + " for a file that is padded by characters, or is in an encoding of"
                              + " one byte each.")
                      : null));
      return true;
    }
    return false;
  }

  @Override
  public void atEnd(List<TextRecord> last, boolean firstFollowsBlank) {
    if (router.scan().settings().footer() == null) {
      OddLines.trailerIn(last, widths)
          .ifPresent(
              advice ->
                  router
                      .footer()
                      .undeclared(
                          new RecordMessage(
                              split.origin(last.get(last.size() - 1).line()), advice)));
    }
  }
}
