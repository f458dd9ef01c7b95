package tagjoin.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tagjoin.core.message.Exit;
import tagjoin.pipeline.Outcome;
import tagjoin.pipeline.publish.Verifier;
import tagjoin.system.support.Drop;
import tagjoin.system.support.TestHadoop;

/** The pipeline with its input, work folder and output on HDFS. */
class HdfsIT {
  private Drop drop;

  @BeforeEach
  void publish() throws IOException {
    drop = Drop.onHdfs().fill(20, "old");
    Drop.assertPublished(drop.run(false));
  }

  @Test
  void publishesPrivatelyAndThenFindsNothingToDo() throws IOException {
    assertThat(drop.verifiedRows()).isEqualTo(Drop.joined(20, "old"));
    assertThat(drop.has("_tagjoin")).isFalse();
    assertThat(drop.fs().getFileStatus(drop.path("out/_unmatched")).getPermission())
        .hasToString("rwx------");
    assertThat(drop.fs().getFileStatus(drop.path("out/_report.html")).getPermission())
        .hasToString("rw-------");
    assertThat(drop.run(false).account()).as("an up-to-date run has no account").isNull();
  }

  @Test
  void changedInputIsNoticedWithItsSizeAndTimeRestored() throws IOException {
    long modified = drop.fs().getFileStatus(drop.path("left.csv")).getModificationTime();
    drop.put("left.csv", Drop.left(20, "new")).fs().setTimes(drop.path("left.csv"), modified, -1);

    assertThat(drop.run(false).failure()).hasMessageContaining("--replace");
    Drop.assertPublished(drop.run(true));
    assertThat(drop.verifiedRows()).isEqualTo(Drop.joined(20, "new"));
  }

  @Test
  void fullQuotaIsNamedAndTheEarlierOutputStays() throws IOException {
    drop.fill(20, "new");
    long used = drop.fs().getContentSummary(drop.root()).getFileAndDirectoryCount();
    TestHadoop.dfs().getFileSystem().setQuota(drop.root(), used + 10, Long.MAX_VALUE);
    Outcome outcome = drop.run(true);

    assertThat(outcome.exit()).isEqualTo(Exit.BROKEN);
    assertThat(outcome.failure()).hasMessageContainingAll("quota", drop.root().toUri().getPath());
    assertThat(drop.verifiedRows()).isEqualTo(Drop.joined(20, "old"));
  }

  @Test
  void anotherUserCanVerifyThePartsButNotPublish() throws Exception {
    drop.put("job.yaml", Drop.JOB.replace("path: out", "path: theirs"));
    UserGroupInformation guest =
        UserGroupInformation.createUserForTesting("guest", new String[] {"guests"});
    Outcome outcome = guest.doAs((PrivilegedExceptionAction<Outcome>) () -> drop.run(false));
    Verifier.Verdict verdict =
        guest.doAs(
            (PrivilegedExceptionAction<Verifier.Verdict>)
                () -> Verifier.verify(drop.path("out"), new Configuration()));

    assertThat(outcome.exit()).isEqualTo(Exit.BROKEN);
    assertThat(outcome.failure())
        .hasMessageContainingAll("Permission denied", drop.root().toUri().getPath());
    assertThat(verdict.problems()).isEmpty();
    assertThat(verdict.closed()).contains("_report.html").allMatch(path -> path.startsWith("_"));
  }
}
