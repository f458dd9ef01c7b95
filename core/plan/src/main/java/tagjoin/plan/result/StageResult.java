package tagjoin.plan.result;

import java.util.List;
import tagjoin.storage.StoredFile;

/** What a stage hands to the next. It is stored in the stage's manifest. */
public interface StageResult {
  /** Every file that later stages rely on. */
  List<StoredFile> files();
}
