package tagjoin.validate;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowTraits;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.plan.JoinPlanner;
import tagjoin.plan.JoinStep;
import tagjoin.runtime.Resources;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Storage;
import tagjoin.validate.proof.ValidateSettings;

/** Builds plans, settings and rows for tests of the proof's classes. */
public final class Fixtures {
  public static final int BUCKETS = 4;

  private Fixtures() {}

  /** Plans a join of l(k, a) with r(k, b). {@code settings} are as in "on: k, type: left". */
  public static JoinStep join(String settings) {
    return join(settings, "k,a", "k,b");
  }

  /** The columns are as in "k,at integer". One without a type is text. */
  public static JoinStep join(String settings, String leftColumns, String rightColumns) {
    String text =
        "{tables: {l: {path: l}, r: {path: r}}, from: l, joins: [{table: r, %s}], output: {path: o}}"
            .formatted(settings);
    return JoinPlanner.plan(
            JobFile.of("job", text)
                .toJob(Storage.local(Path.of("").toAbsolutePath()), Map.of(), null),
            table ->
                Arrays.stream((table.equals("l") ? leftColumns : rightColumns).split(",", -1))
                    .map(Fixtures::column)
                    .toList())
        .get(0);
  }

  private static Column column(String declared) {
    String[] words = declared.split(" ", -1);
    return words.length == 1
        ? Column.string(declared)
        : new Column(words[0], ColumnType.parse(words[1]).orElseThrow());
  }

  /** In these settings, origin 0 is line 2 of in.csv. */
  public static ValidateSettings settings(JoinStep step, long bufferMemory) {
    return new ValidateSettings(
        step,
        false,
        new Origins(List.of("in.csv"), List.of(new Origins.SplitStart(0, 2))),
        new Resources(1, 64 << 20, null, null),
        bufferMemory,
        BUCKETS,
        RowTraits.ANY,
        false,
        List.of(),
        null);
  }

  /** Parses values that are separated by commas. An empty one is null. */
  public static Row row(String line, long origin) {
    Row row =
        Row.of(
            Arrays.stream(line.split(",", -1))
                .map(value -> value.isEmpty() ? null : value)
                .toList());
    return row.view(row.bytes(), row.start(), row.end(), origin);
  }

  /** Each row's origin is its position in {@code lines}. */
  public static List<Row> rows(String... lines) {
    return IntStream.range(0, lines.length).mapToObj(i -> row(lines[i], i)).toList();
  }

  public static Bytes block(List<Row> rows) {
    Bytes block = new Bytes();
    rows.forEach(row -> Block.add(block, row));
    return block;
  }

  /** The reverse of {@link #row}. */
  public static String line(Row row) {
    return String.join(
        ",", row.values().stream().map(value -> value == null ? "" : value).toList());
  }
}
