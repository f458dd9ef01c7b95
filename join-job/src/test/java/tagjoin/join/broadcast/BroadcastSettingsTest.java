package tagjoin.join.broadcast;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tagjoin.data.row.Block;
import tagjoin.data.row.Origins;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.formats.block.BlockWriter;
import tagjoin.join.Rig;
import tagjoin.join.equi.BroadcastTable;
import tagjoin.join.operator.SideFile;
import tagjoin.plan.JoinPlanner;
import tagjoin.plan.JoinStep;
import tagjoin.plan.result.StoredRows;
import tagjoin.runtime.Resources;
import tagjoin.runtime.local.SharedTables;
import tagjoin.spec.Side;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Attempt;
import tagjoin.storage.ChecksummedFiles;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;

class BroadcastSettingsTest {
  private static final String JOB =
      "{tables: {l: {path: l}, r: {path: r}, s: {path: s}}, from: l, joins: [{table: r, on: k},"
          + " {table: s, on: k%s}], output: {path: out}}";

  @TempDir Path folder;
  private final Configuration conf = new Configuration(false);

  /** The second table has more rows. */
  private SharedTables.Early longestOf(String more, long taskMemory) throws IOException {
    List<JoinStep> steps =
        JoinPlanner.plan(
            JobFile.of("job", JOB.formatted(more)).toJob(Storage.local(folder), Map.of(), null),
            table ->
                List.of(
                    Column.string("k"),
                    new Column(table + "v", ColumnType.of(ColumnType.Kind.INTEGER))));
    List<BroadcastSettings.Table> tables =
        List.of(table(steps.get(0), List.of("1,5")), table(steps.get(1), List.of("1,5", "2,6")));
    return new BroadcastSettings(
            tables, new Origins(List.of(), List.of()), new Resources(2, taskMemory, null, null), 2)
        .longestToLoad(conf);
  }

  private BroadcastSettings.Table table(JoinStep step, List<String> rows) throws IOException {
    ChecksummedFiles files = new Attempt(Storage.local(folder), "a" + step.number()).files(conf);
    try (BlockWriter out = new BlockWriter(files, "rows", conf)) {
      Block.rowsTo(out).accept(Rig.block(rows));
    }
    return new BroadcastSettings.Table(
        step,
        rows.size(),
        StoredFile.totalBytes(files.made()),
        SideFile.of(
            Side.RIGHT, false, new StoredRows(rows.size(), files.made()), Storage.local(folder)));
  }

  @Test
  void tableWithTheMostRowsLoadsWithNoTask() throws IOException {
    SharedTables.Early early = longestOf("", 1 << 26);

    assertThat(early.number()).isEqualTo(2);
    assertThat(early.load().get()).isInstanceOf(BroadcastTable.class);
  }

  @Test
  void tableOfAnAsOfIsLeftToTheTasks() throws IOException {
    assertThat(longestOf(", as_of: {left: lv, from: sv}", 1 << 26).number()).isEqualTo(1);
  }

  @Test
  void tableThatTakesMuchOfTheHeapIsLeftToTheTasks() throws IOException {
    assertThat(longestOf("", 100)).isNull();
  }
}
