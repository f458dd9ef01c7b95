package tagjoin.pipeline.chain;

import java.io.IOException;
import java.time.LocalDate;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.TagjoinException;
import tagjoin.pipeline.commit.Committer;
import tagjoin.pipeline.commit.Recovery;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.runtime.Engine;
import tagjoin.spec.JobSpec;

/**
 * Makes a run the only one among its job's nights, so that two nights never take the same open
 * rows. It needs no lock but those of the work folders:
 *
 * <ol>
 *   <li>A run locks its own night's work folder, and only then looks at those of the other nights.
 *       So of two runs, at least one sees the other.
 *   <li>It locks each folder that is in use, and lets it go again. That fences a run that has died
 *       or is paused, and puts back a night that such a run had moved aside.
 *   <li>If the other run is alive, the later night gives way at once. The earlier one waits for
 *       that, and gives way only if the later one is well under way.
 * </ol>
 */
public final class OtherRuns {
  private OtherRuns() {}

  /** The caller must hold the lock of tonight's work folder, until it has published. */
  public static void exclude(JobSpec job, Committer output, Engine engine) throws IOException {
    LocalDate tonight = job.chained().day();
    for (Map.Entry<LocalDate, Committer> other :
        output.datedNights(job, job.chained()).withWork().entrySet()) {
      if (!other.getKey().equals(tonight)) {
        long patience = other.getKey().isAfter(tonight) ? engine.tuning().lockTimeoutMillis() : 0;
        awaitAndFence(
            other.getValue(), System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(patience), engine);
      }
    }
  }

  private static void awaitAndFence(Committer other, long deadline, Engine engine)
      throws IOException {
    while (WorkFolder.isInUse(other.path(), engine.conf())) {
      try (WorkFolder work = WorkFolder.lock(other.path(), engine)) {
        Recovery.begin(other, work, engine.progress());
        if (work.isEmpty()) {
          work.remove();
        }
        return;
      } catch (TagjoinException failure) {
        if (failure.code() != ErrorCode.OUTPUT_LOCKED) {
          throw failure;
        }
        if (System.nanoTime() - deadline >= 0) {
          throw TagjoinException.wrongJob(
                  "With 'carry', a job runs one night at a time. %s", failure.message())
              .coded(ErrorCode.OUTPUT_LOCKED);
        }
      }
    }
  }
}
