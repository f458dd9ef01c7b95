package tagjoin.system.support;

import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.util.Progressable;

/**
 * HDFS inside YARN's containers. In each stage, a first attempt fails after it has written a file,
 * and one reducer of the join writes its part and then hangs, so that a twin must overtake it.
 */
public final class FlakyHdfs extends DistributedFileSystem {
  /** A local folder in which what happened is noted. */
  public static final String EVENTS = "flaky.events";

  public static final String STALLED = "stalled";
  public static final String TWIN = "twin";

  /** A task's summary is the last file that it writes. */
  private static final Pattern SUMMARY =
      Pattern.compile(
          ".*/(\\w+)-\\w+/_temporary/.*/attempt_\\w+_([mr]_\\d+)_(\\d+)/.*-summaries/.*");

  @Override
  public FSDataOutputStream create(
      Path file,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    Matcher task = SUMMARY.matcher(file.toString());
    if (task.matches()) {
      misbehave(task.group(1), task.group(2), task.group(3).equals("0"));
    }
    return super.create(file, permission, overwrite, bufferSize, replication, blockSize, progress);
  }

  private void misbehave(String stage, String task, boolean firstAttempt) throws IOException {
    if (stage.equals("join") && task.equals("r_000001")) {
      note(firstAttempt ? STALLED : TWIN);
      while (firstAttempt) {
        java.util.concurrent.locks.LockSupport.park();
      }
    }
    if (firstAttempt && task.equals(stage.equals("ingest") ? "m_000000" : "r_000000")) {
      note(stage + " failed");
      throw new IOException("A fault that the test made");
    }
  }

  private void note(String event) throws IOException {
    Files.writeString(java.nio.file.Path.of(getConf().get(EVENTS), event), "");
  }
}
