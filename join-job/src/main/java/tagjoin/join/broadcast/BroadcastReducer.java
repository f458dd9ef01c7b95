package tagjoin.join.broadcast;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import tagjoin.core.job.Side;
import tagjoin.core.mapreduce.GroupReducer;
import tagjoin.core.mapreduce.Task;
import tagjoin.core.row.Block;
import tagjoin.core.row.Bytes;
import tagjoin.join.match.Emitter;
import tagjoin.join.match.JoinFiles;
import tagjoin.join.match.JoinSettings;

/** The one reducer of {@code broadcast}. A right row that no map task met is unmatched. */
public final class BroadcastReducer extends GroupReducer {
  @Override
  protected Worker start(Task task) {
    JoinSettings settings = task.settings(JoinSettings.class);
    JoinFiles files = new JoinFiles(task, settings);
    Emitter emitter = new Emitter(settings.step(), files);
    BitSet met = new BitSet();
    return new Worker() {
      private int number;

      @Override
      public void accept(int tag, Bytes bits) {
        met.or(BitSet.valueOf(ByteBuffer.wrap(bits.array(), 0, bits.length())));
      }

      @Override
      public void endGroup() throws IOException {
        BroadcastMapper.readRight(
            task,
            settings,
            false,
            Block.rowsTo(
                right -> {
                  if (!met.get(number++)) {
                    emitter.unmatched(Side.RIGHT, right);
                  }
                }));
      }

      @Override
      public JoinFiles.Summary finish() throws IOException {
        return files.close(0, 0);
      }
    };
  }
}
