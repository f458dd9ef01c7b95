package tagjoin.oozie;

import java.util.List;

/** The options of {@code tagjoin oozie rerun} that reach the workflow. */
public record Rerun(boolean replace, boolean andLater, List<String> accept) {
  /** Whether it has none, so that the coordinator itself can run the day again. */
  boolean isPlain() {
    return !replace && !andLater && accept.isEmpty();
  }
}
