package tagjoin.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileChecksum;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.AclStatus;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.metrics2.lib.MutableCounterLong;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tagjoin.common.message.ExitCode;
import tagjoin.pipeline.Outcome;
import tagjoin.pipeline.Pipeline;
import tagjoin.pipeline.RunSettings;
import tagjoin.pipeline.commit.Verification;
import tagjoin.pipeline.commit.rename.Verifier;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.Stage;
import tagjoin.storage.Storage;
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
        .hasToString("rwxr-xr-x");
    assertThat(
            drop.fs()
                .getFileStatus(drop.path("out/_rejected/left/_part-00000.txt"))
                .getPermission())
        .hasToString("rw-------");
    assertThat(drop.fs().getFileStatus(drop.path("out/_report.html")).getPermission())
        .hasToString("rw-------");
    assertThat(drop.run(false).summary()).as("an up-to-date run has no summary").isNull();
  }

  @Test
  void dataNodesForceEachPublishedBlockAndNoOther() throws Exception {
    drop.fill(20, "new");
    long before = forcedBlocks();

    Drop.assertPublished(drop.run(true));

    long replicas = 0;
    for (FileStatus file : Storage.filesUnder(drop.fs(), drop.path("out")).values()) {
      replicas += file.getLen() == 0 ? 0 : file.getReplication();
    }
    assertThat(forcedBlocks() - before).isPositive().isEqualTo(replicas);
  }

  private static long forcedBlocks() throws Exception {
    long forced = 0;
    for (DataNode node : TestHadoop.dfs().getDataNodes()) {
      forced +=
          ((MutableCounterLong) FieldUtils.readField(node.getMetrics(), "fsyncCount", true))
              .value();
    }
    return forced;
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

    assertThat(outcome.exit()).isEqualTo(ExitCode.BROKEN);
    assertThat(outcome.failure()).hasMessageContainingAll("quota", drop.root().toUri().getPath());
    assertThat(drop.verifiedRows()).isEqualTo(Drop.joined(20, "old"));
  }

  @Test
  void anotherUserCanVerifyThePartsButNotPublish() throws Exception {
    drop.put("job.yaml", Drop.JOB.replace("path: out", "path: theirs"));
    UserGroupInformation guest =
        UserGroupInformation.createUserForTesting("guest", new String[] {"guests"});
    Outcome outcome = guest.doAs((PrivilegedExceptionAction<Outcome>) () -> drop.run(false));
    Verification verdict =
        guest.doAs(
            (PrivilegedExceptionAction<Verification>)
                () -> Verifier.verify(drop.path("out"), new Configuration()));

    assertThat(outcome.exit()).isEqualTo(ExitCode.BROKEN);
    assertThat(outcome.failure())
        .hasMessageContainingAll("Permission denied", drop.root().toUri().getPath());
    assertThat(verdict.problems()).isEmpty();
    assertThat(verdict.closed()).contains("_report.html").allMatch(path -> path.startsWith("_"));
  }

  @Test
  void partsGetTheGroupAndDefaultListOfTheFolderThatTheyReplace() throws IOException {
    FileSystem fs = drop.fs();
    fs.modifyAclEntries(drop.root(), AclEntry.parseAclSpec("default:group:everyone:r-x", true));
    fs.setOwner(drop.path("out"), null, "analysts");
    fs.modifyAclEntries(
        drop.path("out"), AclEntry.parseAclSpec("user:ada:r-x,default:user:ada:r-x", true));
    String folder = accessTo("out");
    drop.put("out/probe", "");
    String madeThere = accessTo("out/probe");
    fs.delete(drop.path("out/probe"), false);

    Drop.assertPublished(drop.fill(20, "new").run(true));

    assertThat(accessTo("out/part-00000.csv"))
        .isEqualTo(madeThere)
        .contains("analysts", "ada")
        .doesNotContain("everyone");
    assertThat(accessTo("out")).isEqualTo(folder).isEqualTo(accessTo("out/_unmatched/right/left"));
    assertThat(
            fs.getFileStatus(drop.path("out/_rejected/left/_part-00000.txt"))
                .getPermission()
                .getGroupAction())
        .isEqualTo(FsAction.NONE);
  }

  private String accessTo(String name) throws IOException {
    AclStatus access = drop.fs().getAclStatus(drop.path(name));
    return access.getGroup() + " " + access.getPermission() + " " + access.getEntries();
  }

  @Test
  void replacedOutputGoesToTheTrash() throws IOException {
    Drop.assertPublished(drop.fill(20, "new").run(true));

    Drop trash =
        new Drop(
            drop.fs(),
            Path.mergePaths(new Path(drop.fs().getTrashRoot(drop.root()), "Current"), drop.root()));
    assertThat(trash.rows(trash.movedAside())).isEqualTo(Drop.joined(20, "old"));
  }

  @Test
  void fileThatIsStillBeingWrittenBlocksByName() throws IOException {
    try (FSDataOutputStream late = drop.fs().create(drop.path("left-2.csv"))) {
      late.write("k,v\n1,a\n".getBytes(UTF_8));
      late.hflush();

      Outcome outcome = drop.run(true);

      assertThat(outcome.exit()).isEqualTo(ExitCode.UNFIT_DATA);
      assertThat(outcome.failure()).hasMessageContaining("left-2.csv is still open for writing");
    }
  }

  /** Counts the checksums that are asked for. */
  public static final class Counting extends DistributedFileSystem {
    static final AtomicInteger ASKED = new AtomicInteger();

    @Override
    public FileChecksum getFileChecksum(Path file) throws IOException {
      ASKED.incrementAndGet();
      return super.getFileChecksum(file);
    }
  }

  @Test
  void fourStagesAskForEachChecksumOnce() throws IOException {
    drop.fill(20, "new");
    Map<String, String> counted =
        Map.of("fs.hdfs.impl", Counting.class.getName(), "fs.hdfs.impl.disable.cache", "true");

    for (Stage stage : Stage.values()) {
      try (Engine engine = new Engine(new Configuration(), counted, Progress.SILENT)) {
        Drop.assertPublished(
            Pipeline.runStage(stage, drop.job(), RunSettings.DEFAULT.withReplace(true), engine));
      }
    }

    assertThat(Counting.ASKED).hasValue(2);
    assertThat(drop.verifiedRows()).isEqualTo(Drop.joined(20, "new"));
  }
}
