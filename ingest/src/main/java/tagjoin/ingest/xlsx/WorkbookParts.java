package tagjoin.ingest.xlsx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.message.Words;
import tagjoin.ingest.scan.TableFormat;
import tagjoin.ingest.source.Archive;
import tagjoin.ingest.source.Magic;
import tagjoin.ingest.source.SourceFile;

/**
 * Looks through a workbook's parts before the library does, since that holds the shared strings and
 * each row in memory however large they are. A few kilobytes can unpack to gigabytes.
 *
 * @param hasStyles whether there are formats, without which the library must not look for them
 * @param neverCalculated whether its writer left the formulas for a spreadsheet to work out
 * @param needsPlainSheets whether the library must be given a copy by {@link PlainSheets}
 */
record WorkbookParts(boolean hasStyles, boolean neverCalculated, boolean needsPlainSheets) {
  /** A string takes up to this many times the bytes of its XML. */
  private static final int HEAP_PER_BYTE = 4;

  private static final int ROW_MARKUP_BYTES = 2 << 20;
  private static final Pattern ROOT =
      Pattern.compile("<(?:\\w+:)?(worksheet|sst|styleSheet|workbook|Relationships|Types)\\b");
  private static final Pattern ROW = Pattern.compile("</?(?:\\w+:)?row\\b");
  private static final Pattern AFTER_THE_ROWS = Pattern.compile("</(?:\\w+:)?sheetData>");

  static WorkbookParts check(Archive archive, SourceFile file, TableFormat.Context context)
      throws IOException {
    long room = context.memory() / HEAP_PER_BYTE;
    boolean hasStyles = false;
    boolean neverCalculated = false;
    boolean needsPlainSheets = false;
    for (Archive.Entry part : archive.files()) {
      try (InputStream in = new BufferedInputStream(archive.open(part.position(), file.name()))) {
        in.mark(Magic.BYTES * 4);
        Matcher root = ROOT.matcher(new String(in.readNBytes(Magic.BYTES * 4), ISO_8859_1));
        in.reset();
        String kind = root.find() ? root.group(1) : "";
        if (kind.equals("worksheet")) {
          needsPlainSheets |= checkRows(in, file, context.settings().csv().maxRecordBytes());
        } else if (!kind.isEmpty()) {
          room -= part.bytes();
          if (room < 0) {
            throw TagjoinException.unfitData(
                "%s has %s of shared strings or styles (%s), and a task's memory holds %s of them."
                    + " Save the sheet as CSV, or raise the heap with JAVA_OPTS=-Xmx….",
                file.name(),
                Words.size(part.bytes()),
                part.path(),
                Words.size(context.memory() / HEAP_PER_BYTE));
          }
          IOUtils.consume(in);
        }
        hasStyles |= kind.equals("styleSheet");
        neverCalculated |= kind.equals("workbook") && asksForCalculation(archive, part, file);
      }
    }
    return new WorkbookParts(hasStyles, neverCalculated, needsPlainSheets);
  }

  private static boolean asksForCalculation(
      Archive archive, Archive.Entry workbook, SourceFile file) throws IOException {
    try (InputStream in = archive.open(workbook.position(), file.name())) {
      return Pattern.compile("fullCalcOnLoad=.(1|true)")
          .matcher(new String(in.readAllBytes(), ISO_8859_1))
          .find();
    }
  }

  /**
   * Reads the sheet to its end, which also checks its checksum. True if it needs {@link
   * PlainSheets}.
   */
  private static boolean checkRows(InputStream sheet, SourceFile file, int maxRecordBytes)
      throws IOException {
    long sinceARow = 0;
    boolean amongRows = true;
    boolean needsPlain = false;
    for (String xml = PlainSheets.nextPiece(sheet);
        !xml.isEmpty();
        xml = PlainSheets.nextPiece(sheet)) {
      needsPlain = needsPlain || PlainSheets.wouldChange(xml);
      sinceARow = ROW.matcher(xml).find() ? 0 : sinceARow + xml.length();
      amongRows &= !xml.contains("sheetData>") || !AFTER_THE_ROWS.matcher(xml).find();
      if (amongRows && sinceARow > maxRecordBytes + ROW_MARKUP_BYTES) {
        throw TagjoinException.unfitData(
            "%s has a row that is longer than the limit of %,d bytes. If that is right, raise the"
                + " table's max_record_bytes.",
            file.name(), maxRecordBytes);
      }
    }
    return needsPlain;
  }
}
