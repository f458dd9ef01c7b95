package tagjoin.ingest.csv;

import java.util.List;
import tagjoin.common.message.Message;
import tagjoin.ingest.scan.FileSurvey;

/**
 * What the head of a CSV text has settled.
 *
 * @param offset where in the text the rows start
 * @param line the line on which they start
 * @param header where the names are, for people
 */
public record CsvForm(
    CsvLayout layout,
    List<String> names,
    long offset,
    long line,
    String header,
    List<Message> warnings) {
  public List<FileSurvey.FileColumn> columns() {
    return names.stream().map(FileSurvey.FileColumn::string).toList();
  }

  CsvForm with(FormulaGuards guards, List<String> newNames, String newHeader) {
    return new CsvForm(layout.with(guards), newNames, offset, line, newHeader, warnings);
  }
}
