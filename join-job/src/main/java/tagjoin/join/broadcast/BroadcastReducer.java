package tagjoin.join.broadcast;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import tagjoin.data.bytes.Bytes;
import tagjoin.join.operator.JoinFiles;
import tagjoin.runtime.task.GroupReducer;
import tagjoin.runtime.task.Task;

/**
 * The one reducer of {@code broadcast}. It combines the map tasks' bitmaps, and emits the right
 * rows that none matched. If a join keeps such a row, the row goes through the later fused joins
 * here, and may still match their right rows.
 */
public final class BroadcastReducer extends GroupReducer {
  @Override
  protected Worker start(Task task) {
    List<JoinOperator> operators = JoinOperator.chain(task);
    List<BitSet> matched = Stream.generate(BitSet::new).limit(operators.size()).toList();
    return new Worker() {
      @Override
      public void accept(int join, Bytes bits) {
        matched.get(join).or(BitSet.valueOf(ByteBuffer.wrap(bits.array(), 0, bits.length())));
      }

      @Override
      public void endGroup() {}

      @Override
      public List<JoinFiles.Summary> finish() throws IOException {
        List<JoinFiles.Summary> summaries = new ArrayList<>();
        for (JoinOperator operator : operators) {
          BitSet all = operator.finish();
          all.or(matched.get(summaries.size()));
          operator.emitAllBut(all);
          summaries.add(operator.close());
        }
        return summaries;
      }
    };
  }
}
