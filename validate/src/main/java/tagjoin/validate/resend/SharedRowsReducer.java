package tagjoin.validate.resend;

import tagjoin.data.row.Bytes;
import tagjoin.runtime.task.GroupReducer;
import tagjoin.runtime.task.Task;

/** Hands each bucket of hashes to {@link SharedRows}. */
public final class SharedRowsReducer extends GroupReducer {
  @Override
  protected Worker start(Task task) {
    CorrectedFiles.Settings settings = task.settings(CorrectedFiles.Settings.class);
    SharedRows shared =
        new SharedRows(settings.files().size(), settings.pairs(), settings.unique() == null);
    return new Worker() {
      @Override
      public void accept(int tag, Bytes block) {
        shared.add(block);
      }

      @Override
      public void endGroup() {
        shared.endBucket();
      }

      @Override
      public Object finish() {
        return shared.counts();
      }
    };
  }
}
