package tagjoin.plan.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.data.row.Row;
import tagjoin.data.type.Column;
import tagjoin.formats.block.BlockWriter;
import tagjoin.plan.JoinPlanner;
import tagjoin.plan.JoinStep;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Attempt;
import tagjoin.storage.ChecksummedFiles;
import tagjoin.storage.Storage;

class KeySizeEstimatorTest {
  private static final int ROWS = 100_000;

  @TempDir Path folder;
  private final Configuration conf = new Configuration(false);

  /** Keys are numbered, and so get longer. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          on: [k]                | ''                 | 0
          on: [v=k]              | ''                 | 15
          on: [v=k]              | ', select: [v, w]' | 0
          on: [v=k], type: semi  | ''                 | 0
          on: [k], compare: [v=w] | ''                | 15
          """)
  void keysCountOnlyIfTheRowsKeepThem(String join, String output, int bytesPerRow)
      throws IOException {
    assertThat(
            KeySizeEstimator.bytesOf(
                step(join, output),
                rows(ROWS, row -> "customer-" + row),
                Storage.local(folder),
                conf))
        .isEqualTo((long) bytesPerRow * ROWS);
  }

  @Test
  void keysTakeNoMoreThanTheRows() throws IOException {
    StoredRows rows = rows(1000, row -> "k".repeat(row == 0 ? 500_000 : 1));

    assertThat(KeySizeEstimator.bytesOf(step("on: [v=k]", ""), rows, Storage.local(folder), conf))
        .isEqualTo(rows.bytes());
  }

  private JoinStep step(String join, String output) {
    String job =
        "{tables: {l: {path: l}, r: {path: r}}, from: l, joins: [{table: r, %s}], output: {path: out%s}}"
            .formatted(join, output);
    return JoinPlanner.plan(
            JobFile.of("job", job).toJob(Storage.local(folder), Map.of(), null),
            table -> List.of(Column.string("k"), Column.string(table.equals("l") ? "v" : "w")))
        .get(0);
  }

  private StoredRows rows(int count, IntFunction<String> key) throws IOException {
    ChecksummedFiles files = new Attempt(Storage.local(folder), "a").files(conf);
    try (BlockWriter out = new BlockWriter(files, "rows", conf)) {
      for (int row = 0; row < count; row++) {
        out.accept(Row.of(List.of(key.apply(row), "a value")));
      }
    }
    return new StoredRows(count, files.made());
  }
}
