package tagjoin.join;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.data.row.Origins;
import tagjoin.data.row.ResultWriter;
import tagjoin.data.row.Row;
import tagjoin.data.type.Column;
import tagjoin.join.operator.HotKeys;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.JoinSinks;
import tagjoin.plan.JoinPlanner;
import tagjoin.plan.JoinStep;
import tagjoin.runtime.Resources;
import tagjoin.spec.Side;
import tagjoin.spec.Strategy;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Storage;

/** A join of l(k, v) with r(k, w) with no Hadoop around it, and what it gave its sinks. */
public final class Rig implements JoinSinks {
  public final List<String> result = new ArrayList<>();
  public final List<String> setAside = new ArrayList<>();

  /** {@code join} holds the join's settings, as a job file has them between braces. */
  public static JoinSettings settings(
      String join, Strategy strategy, long taskMemory, int tasks, HotKeys.HotKey... hotKeys) {
    return settings(
        join,
        table -> List.of(Column.string("k"), Column.string(table.equals("l") ? "v" : "w")),
        strategy,
        taskMemory,
        tasks,
        hotKeys);
  }

  /** Makes the settings for tables with other columns. */
  public static JoinSettings settings(
      String join,
      Function<String, List<Column>> columnsOf,
      Strategy strategy,
      long taskMemory,
      int tasks,
      HotKeys.HotKey... hotKeys) {
    String text =
        "{tables: {l: {path: l}, r: {path: r}}, from: l, joins: [{table: r, on: k, %s}], output: {path: out}}"
            .formatted(join);
    JoinStep step =
        JoinPlanner.plan(
                JobFile.of("job", text).toJob(Storage.local(Path.of("")), Map.of(), null),
                columnsOf)
            .get(0);
    Origins origins = new Origins(List.of("file"), List.of(new Origins.SplitStart(0, 1)));
    return new JoinSettings(
        step,
        strategy,
        origins,
        new Resources(1, taskMemory, null, null),
        tasks,
        tasks,
        tasks,
        List.of(hotKeys),
        0,
        0,
        List.of());
  }

  /** Rows such as "1,a", where nothing stands for null. */
  public static Bytes block(List<String> rows) {
    Bytes block = new Bytes();
    for (String row : rows) {
      Block.add(
          block,
          Row.of(
              Arrays.stream(row.split(",", -1))
                  .map(value -> value.isEmpty() ? null : value)
                  .toList()));
    }
    return block;
  }

  public static HotKeys.HotKey hot(String key, Side spread) {
    return HotKeys.HotKey.of(Row.of(List.of(key)), spread);
  }

  @Override
  public ResultWriter result() {
    return writer(row -> result.add(String.join(",", row)));
  }

  public static ResultWriter writer(Consumer<List<String>> rows) {
    return new ResultWriter() {
      @Override
      public void accept(Row row) {
        rows.accept(row.values());
      }

      @Override
      public void accept(Row first, Row second) {
        rows.accept(Stream.concat(first.values().stream(), second.values().stream()).toList());
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public void setAsidePair(Row pair) {
    throw new AssertionError("Nothing is compared");
  }

  @Override
  public void setAside(Side side, Row row) {
    setAside.add(side + " " + String.join(",", row.values()));
  }
}
