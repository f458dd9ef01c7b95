package tagjoin.ingest.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.formats.csv.CsvFault;
import tagjoin.formats.csv.CsvParts;

/** Puts a {@link CsvFault} into words. */
public final class CsvFaults {
  private CsvFaults() {}

  /** What to say after the place. */
  public static Message explain(CsvFault fault, int maxRecordBytes) {
    if (fault.hasBackslashBeforeQuote()
        && (fault.kind() == CsvFault.Kind.QUOTE_NEVER_CLOSES
            || fault.kind() == CsvFault.Kind.QUOTE_OPEN_PAST_LIMIT)) {
      return Message.of(
          "A quote opens here and never closes, and a later one has a backslash before it. If that"
              + " is how the file escapes quotes, as Spark does, %s. Otherwise it is cut short or"
              + " the quote is stray.",
          SettingChange.ofTable("escape", "'\\'").after("give the table"));
    }
    SettingChange higherLimit =
        SettingChange.ofTable(
            "max_record_bytes", Math.min(2L * maxRecordBytes, CsvParts.LONGEST_RECORD));
    return switch (fault.kind()) {
      case NOT_UTF8 -> notIn(UTF_8.name());
      case QUOTE_NEVER_CLOSES ->
          Message.of(
              "A quote opens here and never closes, so the file is cut short or the quote is stray."
                  + " Fix the file. If its quotes are plain text, %s instead.",
              SettingChange.ofTable("quote", "none").after("set"));
      case QUOTE_OPEN_PAST_LIMIT ->
          Message.of(
              "A quote opens here and never closes within the limit of %,d bytes for a record. If"
                  + " the quote is stray, fix the file. If its quotes are plain text, %s. If the"
                  + " record is really that long, %s.",
              maxRecordBytes,
              SettingChange.ofTable("quote", "none").after("set"),
              higherLimit.inPlaceOf("raise max_record_bytes"));
      case RECORD_PAST_LIMIT ->
          Message.of(
              "This record is longer than the limit of %,d bytes. If that is right, %s.",
              maxRecordBytes, higherLimit.inPlaceOf("raise the table's max_record_bytes"));
    };
  }

  static Message notIn(String encoding) {
    return Message.of(
        "These bytes are not %s. %s for Excel's plain CSV, or save the file as UTF-8.",
        encoding,
        SettingChange.ofTable("encoding", "windows-1252")
            .inPlaceOf("Set the table's encoding, as in 'encoding: windows-1252'"));
  }
}
