package tagjoin.ingest.form;

import tagjoin.core.csv.CsvFault;
import tagjoin.core.job.Place;
import tagjoin.core.message.TagjoinException;
import tagjoin.ingest.listing.InputFile;

/** Puts a {@link CsvFault} into words. */
public final class CsvFaults {
  private CsvFaults() {}

  /** {@code firstLine} is the line of the file at which the failed reader started. */
  public static TagjoinException explain(
      CsvFault fault, InputFile file, long firstLine, Packaging packaging, int maxRecordBytes) {
    Place place = file.line(firstLine + fault.line());
    if (fault.hasBackslashBeforeQuote()
        && (fault.kind() == CsvFault.Kind.QUOTE_NEVER_CLOSES
            || fault.kind() == CsvFault.Kind.QUOTE_OPEN_PAST_LIMIT)) {
      return TagjoinException.unfitData(
          "%s: A quote opens here and never closes, and a later one has a backslash before it. If"
              + " that is how the file escapes quotes, as Spark does, give the table escape: '\\'."
              + " Otherwise it is cut short or the quote is stray.",
          place);
    }
    return switch (fault.kind()) {
      case NOT_UTF8 -> packaging.notInEncoding(file, place.line());
      case QUOTE_NEVER_CLOSES ->
          TagjoinException.unfitData(
              "%s: A quote opens here and never closes, so the file is cut short or the quote is"
                  + " stray. Mend the file, or set quote: none if its quotes are plain text.",
              place);
      case QUOTE_OPEN_PAST_LIMIT ->
          TagjoinException.unfitData(
              "%s: A quote opens here and never closes within the limit of %,d bytes for a record."
                  + " Mend the file, set quote: none if its quotes are plain text, or raise"
                  + " max_record_bytes.",
              place, maxRecordBytes);
      case RECORD_PAST_LIMIT ->
          TagjoinException.unfitData(
              "%s: This record is longer than the limit of %,d bytes. If that is right, raise the"
                  + " table's max_record_bytes.",
              place, maxRecordBytes);
    };
  }
}
