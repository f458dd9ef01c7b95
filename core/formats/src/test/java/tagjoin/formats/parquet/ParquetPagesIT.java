package tagjoin.formats.parquet;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files with several full pages for each column. */
class ParquetPagesIT extends ParquetPages {

  @ParameterizedTest
  @CsvSource({"5, 45000, 100000000", "6, 45000, 1000000"})
  void libraryReadsWhatIsWrittenAndFindsTrueBoundsForEachPage(int seed, int count, long memory)
      throws IOException {
    writeAndCheck(seed, count, memory);
  }

  @ParameterizedTest
  @CsvSource({"7, 100000000", "8, 1000000"})
  void columnsThatPassThroughAreWrittenAsRowsWouldBe(int seed, long memory) throws IOException {
    passThroughAndCheck(seed, 25_000, memory);
  }
}
