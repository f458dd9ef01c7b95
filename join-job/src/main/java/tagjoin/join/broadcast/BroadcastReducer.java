package tagjoin.join.broadcast;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import tagjoin.data.row.Bytes;
import tagjoin.join.operator.JoinFiles;
import tagjoin.runtime.task.GroupReducer;
import tagjoin.runtime.task.Task;

/**
 * The one reducer of {@code broadcast}. A right row that no map task met is unmatched. If its join
 * keeps it, it goes through the rest of the pass here, and may yet meet a later join's right rows.
 */
public final class BroadcastReducer extends GroupReducer {
  @Override
  protected Worker start(Task task) {
    List<JoinOperator> links = JoinOperator.chain(task);
    List<BitSet> met = Stream.generate(BitSet::new).limit(links.size()).toList();
    return new Worker() {
      @Override
      public void accept(int join, Bytes bits) {
        met.get(join).or(BitSet.valueOf(ByteBuffer.wrap(bits.array(), 0, bits.length())));
      }

      @Override
      public void endGroup() {}

      @Override
      public List<JoinFiles.Summary> finish() throws IOException {
        List<JoinFiles.Summary> summaries = new ArrayList<>();
        for (JoinOperator operator : links) {
          BitSet all = operator.finish();
          all.or(met.get(summaries.size()));
          operator.emitAllBut(all);
          summaries.add(operator.close());
        }
        return summaries;
      }
    };
  }
}
