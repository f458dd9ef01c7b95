package tagjoin.validate.resend;

import tagjoin.runtime.task.GroupReducer;
import tagjoin.runtime.task.Task;

/** Hands each bucket of hashes to {@link SharedRows}. */
public final class SharedRowsReducer extends GroupReducer {
  @Override
  protected Worker start(Task task) {
    CorrectedFiles.Settings settings = task.settings(CorrectedFiles.Settings.class);
    return new SharedRows(settings.files().size(), settings.pairs(), settings.unique() == null);
  }
}
