package tagjoin.join.broadcast;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import tagjoin.data.bytes.Bytes;
import tagjoin.formats.parquet.ParquetRange;
import tagjoin.join.operator.JoinFiles;
import tagjoin.runtime.shuffle.Shuffle;
import tagjoin.runtime.shuffle.TaggedKey;
import tagjoin.runtime.task.ItemMapper;
import tagjoin.runtime.task.Task;

/**
 * The map side of {@code broadcast}. It runs its left rows through the fused joins. It shuffles
 * only a bitmap of the matched right rows for each join, tagged with the join's index.
 */
public final class BroadcastMapper extends ItemMapper<Slice> {
  public BroadcastMapper() {
    super(Slice.class);
  }

  @Override
  protected Worker<Slice> start(Task task, Shuffle shuffle) throws IOException {
    List<JoinOperator> operators = JoinOperator.chain(task);
    for (JoinOperator operator : operators) {
      operator.open();
    }
    return new Worker<>() {
      @Override
      public void accept(Slice slice) throws IOException {
        ParquetRange inPlace = slice.rows().inPlace();
        if (inPlace == null) {
          slice.readInto(task.withHeartbeat(operators.get(0)), task.conf());
        } else {
          task.readBatches(inPlace, operators.get(0).batches());
        }
      }

      @Override
      public List<JoinFiles.Summary> finish() throws IOException {
        List<JoinFiles.Summary> summaries = new ArrayList<>();
        for (JoinOperator operator : operators) {
          Bytes matched = new Bytes();
          matched.add(operator.finish().toByteArray());
          shuffle.send(new TaggedKey().set(0, summaries.size()), matched);
          summaries.add(operator.close());
        }
        return summaries;
      }
    };
  }
}
