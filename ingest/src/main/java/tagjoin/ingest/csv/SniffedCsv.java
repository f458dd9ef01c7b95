package tagjoin.ingest.csv;

import java.util.List;
import tagjoin.common.message.Message;
import tagjoin.ingest.scan.FileSchema;

/**
 * What {@link CsvSniffer} inferred from the first records of a CSV text.
 *
 * @param offset where in the text the rows start
 * @param line the line on which they start
 * @param header where the names are, for people
 */
public record SniffedCsv(
    CsvLayout layout,
    List<String> names,
    long offset,
    long line,
    String header,
    List<Message> warnings) {
  public List<FileSchema.FileColumn> columns() {
    return names.stream().map(FileSchema.FileColumn::string).toList();
  }

  SniffedCsv with(FormulaGuards guards, List<String> newNames, String newHeader) {
    return new SniffedCsv(layout.with(guards), newNames, offset, line, newHeader, warnings);
  }
}
