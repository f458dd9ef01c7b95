package tagjoin.ingest.csv;

import static java.util.stream.Collectors.joining;

import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.SettingChange;
import tagjoin.data.row.Row;
import tagjoin.formats.csv.CsvReader;
import tagjoin.ingest.footer.FooterWords;
import tagjoin.plan.result.IngestedTable.Reject;
import tagjoin.spec.CsvSettings;
import tagjoin.spec.Yaml;

/** Explains why a CSV record is rejected, and which setting would make it a row. */
record BrokenRecords(CsvLayout layout) {
  Reject badQuote(Row record, String text) {
    return new Reject(
        record.origin(),
        Message.of("text follows a closing quote; a quote inside quotes must be doubled"),
        escapeThatReads(text));
  }

  Reject repeatedHeader(Row record) {
    return new Reject(
        record.origin(),
        Message.of(
            "the header is repeated, as when files are concatenated; if it is data, declare"
                + " 'columns' with skip_lines"),
        null);
  }

  /** {@code byItsPlace} is the fix for a header or trailer record, if it is one. */
  Reject wrongWidth(Row record, String text, int width, int wanted, @Nullable Message byItsPlace) {
    Message fix = byItsPlace != null ? byItsPlace : escapeThatReads(text);
    String label = CsvRecords.firstValue(record);
    if (fix == null && FooterWords.isLabel(label)) {
      fix =
          Message.of(
              "To drop such a row, %s%s.",
              Cells.adviceToSkip(label),
              Message.of(", or describe it under 'footer'").orForCommand(Message.of("")));
    } else if (fix == null && layout.headerIsOneShort() && width == wanted + 1) {
      fix = oneMoreThanTheHeader();
    }
    return new Reject(
        record.origin(),
        Message.of("%s where the table has %,d", Phrases.count(width, "field"), wanted),
        fix);
  }

  /**
   * Gives advice for both causes. The extra field cannot be identified, and a wrong guess would
   * shift every column.
   */
  private Message oneMoreThanTheHeader() {
    String columns =
        layout.header().stream().map(Yaml::scalar).collect(joining(", ", "[row_name, ", "]"));
    return Message.of(
        "Each of the first rows has one field more than the header. If the first is a row name, as"
            + " R writes, %s and %s. If a value holds the separator, as in 3,50, it needs quotes.",
        SettingChange.ofTable("columns", Message.ofValues(columns)).after("give the table"),
        SettingChange.ofTable("skip_lines", 1).inPlaceOf("drop the header with skip_lines"));
  }

  private @Nullable Message escapeThatReads(String text) {
    if (layout.dialect().escape() != null || !text.contains("\\")) {
      return null;
    }
    if (reads(text, CsvSettings.SPARK_ESCAPE)) {
      return Message.of(
          "A backslash escapes its quotes, as in Spark's CSV: %s.",
          SettingChange.ofTable("escape", "'\\'").after("give the table"));
    }
    return reads(text, CsvSettings.MYSQL_ESCAPE)
        ? Message.of(
            "A backslash escapes its separators, as in MySQL's files: %s.",
            SettingChange.ofTable("escape", "mysql").after("give the table"))
        : null;
  }

  private boolean reads(String text, String escape) {
    return CsvReader.widthOf(text, layout.dialect().withEscape(escape)) == layout.recordWidth();
  }
}
