package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.pipeline.export.Export;
import tagjoin.pipeline.receipts.Listing;
import tagjoin.spec.FileFormat;

/** What goes to standard output is not renamed into place, so a failure must show in it. */
class ExportTest {
  private static final int ROWS = 20_000;

  @TempDir Path folder;

  @Test
  void cellThatIsTooLongLeavesNothingOnStandardOutput() throws IOException {
    Desk desk =
        new Desk(folder)
            .put("l.csv", "k,v\n1,a\n2," + "x".repeat(32_768) + "\n")
            .put("r.csv", "k\n1\n2\n");

    Desk.Result result =
        Desk.tagjoin(
            "join", desk.path("l.csv"), desk.path("r.csv"), "--on", "k", "--format", "xlsx");

    assertThat(result.exits(2).says("32,768 characters", "No file was written").out()).isEmpty();
  }

  /** A workbook's rows are read twice: to check them, and to write them. */
  @ParameterizedTest
  @CsvSource({"PARQUET, 1", "XLSX, 2"})
  void fileIsNotFinishedWhenItsRowsStopComing(FileFormat format, int failingRead)
      throws IOException {
    Listing cut =
        new Listing() {
          private int reads;

          @Override
          public List<String> header() {
            return List.of("k");
          }

          @Override
          public long rows() {
            return ROWS + 1;
          }

          @Override
          public void read(RowSink sink) throws IOException {
            for (int n = 0; n < ROWS; n++) {
              sink.accept(Row.of(List.of("key " + n)));
            }
            if (++reads == failingRead) {
              throw new IOException("The disk failed");
            }
          }
        };
    Path file = folder.resolve("x." + format);

    try (OutputStream out = Files.newOutputStream(file)) {
      assertThatThrownBy(() -> Export.write(cut, format, out, new Configuration()))
          .hasMessage("The disk failed");
    }

    Desk.tagjoin("diff", file, file, "--on", "k").exits(3);
  }
}
