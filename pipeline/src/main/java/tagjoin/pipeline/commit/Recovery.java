package tagjoin.pipeline.commit;

import java.io.IOException;
import tagjoin.pipeline.work.Attempts;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.runtime.Progress;

/** What whoever locks a work folder does first. */
public final class Recovery {
  private Recovery() {}

  /**
   * Starts a commit, once whatever an earlier run began to publish has been completed or undone.
   */
  public static Commit begin(Committer output, WorkFolder work, Progress progress)
      throws IOException {
    new Attempts(work).checkFormat();
    Commit commit = output.begin(work, progress);
    if (commit.recover()) {
      progress.say(
          "Restored " + output.name() + ", which an interrupted --replace had moved aside.");
    }
    return commit;
  }
}
