package tagjoin.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tagjoin.system.support.Drop;
import tagjoin.system.support.Installed;
import tagjoin.system.support.Sandbox;

/** What a run has the kernel force to disk, and when, as strace sees it. */
class PowerCutIT {
  /** The call, and its last path: a rename's target. */
  private static final Pattern CALL = Pattern.compile("(fsync|rename|unlink).*[\"<](/[^\">]*)");

  private Drop drop;
  private Path trace;

  @BeforeEach
  void publish() throws Exception {
    drop = Drop.onDisk().fill(20, "old");
    trace = Sandbox.folder("trace").resolve("calls");
    assumeTrue(
        new Installed(drop.local()).bash("strace -o /dev/null true").exit() == 0, "No strace");
    Drop.assertPublished(drop.run(false));
    drop.fill(20, "new");
  }

  private Installed traced(String... more) {
    return new Installed(drop.local())
        .under("strace", "-fy", "-o", trace.toString(), "-e", "trace=/^(fsync|rename|unlink)")
        .under(more);
  }

  /** Such as "fsync ./_tagjoin/out/run/staging/output". */
  private List<String> calls() throws IOException {
    String root = drop.local().toRealPath().toString();
    List<String> calls = new ArrayList<>();
    for (String line : Files.readAllLines(trace)) {
      Matcher call = CALL.matcher(line);
      if (call.find()) {
        calls.add(
            call.group(1)
                + " "
                + call.group(2)
                    .replace(root, ".")
                    .replaceAll("-\\p{XDigit}{8}[-\\p{XDigit}]+", ""));
      }
    }
    return calls;
  }

  @Test
  void newOutputIsForcedBeforeItsRenameAndThatBeforeTheOldOneGoes() throws Exception {
    traced().run("run", "job.yaml", "--replace").exits(0);

    List<String> calls = calls();
    Path out = drop.local().resolve("out");
    Path staged = Path.of("./_tagjoin/out/run/staging/output");
    try (Stream<Path> published = Files.walk(out)) {
      assertThat(calls.subList(0, calls.indexOf("rename ./_tagjoin/out/run/previous")))
          .containsAll(
              published.map(file -> "fsync " + staged.resolve(out.relativize(file))).toList())
          .contains("fsync ./_tagjoin/out/run", "fsync ./_tagjoin/out", "fsync ./_tagjoin");
    }
    assertThat(
            calls.subList(
                calls.indexOf("rename ./out"),
                calls.indexOf("unlink ./_tagjoin/out/run/trash/part-00000.csv")))
        .contains("fsync .");
  }

  @Test
  void partsAreAlreadyForcedWhereValidationReadsThem() throws Exception {
    traced().run("run", "job.yaml", "--replace").exits(0);

    assertThat(calls()).anyMatch(call -> call.matches("fsync \\./_tagjoin/out/join.*/output/.*"));
  }

  @Test
  void oneFileIsForcedAndTheTemporaryOutputBehindItIsNot() throws Exception {
    traced().run("join", "right.csv", "right.csv", "--on", "k", "--out", "one.csv").exits(0);

    assertThat(calls())
        .filteredOn(call -> call.startsWith("fsync") || call.endsWith("one.csv"))
        .containsExactly("fsync ./.tagjoin", "rename ./one.csv", "fsync .");
  }

  @Test
  void fileThatTheDiskRefusesIsNotPublishedAndNotUsedAgain() throws Exception {
    assertThat(
            traced("-e", "inject=fsync:error=EIO")
                .run("run", "job.yaml", "--replace")
                .exits(1)
                .err())
        .contains("cannot be forced to disk");
    assertThat(drop.verifiedRows()).isEqualTo(Drop.joined(20, "old"));

    assertThat(new Installed(drop.local()).run("run", "job.yaml", "--replace").exits(0).err())
        .doesNotContain("join: up to date");
    assertThat(drop.verifiedRows()).isEqualTo(Drop.joined(20, "new"));
  }

  @Test
  void folderThatCannotBeForcedGetsOneWarning() throws Exception {
    assertThat(
            traced("-P", drop.local().toString(), "-e", "inject=fsync:error=EINVAL")
                .run("run", "job.yaml", "--replace")
                .exits(0)
                .err())
        .containsOnlyOnce("a power cut soon after this run may undo it");
    assertThat(drop.verifiedRows()).isEqualTo(Drop.joined(20, "new"));
  }
}
