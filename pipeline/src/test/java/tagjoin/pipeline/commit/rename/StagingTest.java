package tagjoin.pipeline.commit.rename;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tagjoin.pipeline.ProvedRun;
import tagjoin.pipeline.commit.Verification;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.report.Report;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.JobSpec;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;

class StagingTest {
  private static final String JOB =
      "{tables: {l: {path: l.csv}, r: {path: r.csv}}, from: l, joins: [{table: r, on: k}],"
          + " output: {path: out}}";

  @TempDir Path folder;
  private Engine engine;
  private RenameCommitter output;
  private ProvedRun run;
  private Staging staging;

  @BeforeEach
  void prove() throws IOException {
    engine = new Engine(new Configuration(), Map.of(), Progress.SILENT);
    Files.writeString(folder.resolve("l.csv"), "k,v\n1,a\n2,b\n");
    Files.writeString(folder.resolve("r.csv"), "k,w\n1,p\n3,q\n");
    JobSpec job = JobFile.of("job", JOB).toJob(Storage.local(folder), Map.of(), null);
    output = RenameCommitter.forWriting(job.output().path(), engine.conf());
    run = ProvedRun.of(job, output, engine);
    staging = stagingIn(run.work());
  }

  @AfterEach
  void close() throws IOException {
    run.close();
    engine.close();
  }

  @Test
  void assembledFolderIsAWholeOutput() throws IOException {
    Report report = assemble();

    assertThat(Verifier.verify(staging.output(), engine.conf()))
        .isEqualTo(
            new Verification(report, List.of(), report.files().size(), List.of(), List.of()));
    assertThat(Storage.asLocal(staging.output()).resolve("part-00000.csv"))
        .hasContent("k,v,w\n1,a,p\n");
  }

  @Test
  void givingBackUndoesAWholeAssemblyAndCanBeRepeated() throws IOException {
    Map<Path, String> before = workFiles();
    assemble();

    staging.giveBack();
    staging.giveBack();

    assertThat(workFiles()).isEqualTo(before);
  }

  @Test
  void givingBackUndoesBorrowingThatWasCutShort() throws IOException {
    Map<Path, String> before = workFiles();
    crashBeforeTheLastFileIsBorrowed();

    staging.giveBack();

    assertThat(workFiles()).isEqualTo(before);
  }

  @Test
  void nextRunGivesBackWhatACrashedOneBorrowed() throws IOException {
    Map<Path, String> before = workFiles();
    crashBeforeTheLastFileIsBorrowed();
    run.close();

    try (WorkFolder next = WorkFolder.lock(output.path(), engine)) {
      Staging heir = stagingIn(next);
      heir.takeOver(next.ended().get(0));
      heir.giveBack();
    }

    assertThat(workFiles()).isEqualTo(before);
  }

  private Staging stagingIn(WorkFolder work) {
    return new Staging(work, new OutputAccess(output, work));
  }

  private Report assemble() throws IOException {
    return staging.assemble(run.summary(), "the page", run.provenance(), Optional.empty());
  }

  /** Hides the last receipt during the assembly, so that its rename fails after all the others. */
  private void crashBeforeTheLastFileIsBorrowed() throws IOException {
    List<StoredFile> receipts = run.summary().validated().files();
    Path last = Storage.asLocal(receipts.get(receipts.size() - 1).in(run.work().path()));
    Path hidden = Files.move(last, folder.resolve("hidden"));
    assertThatThrownBy(this::assemble).isInstanceOf(IOException.class);
    Files.move(hidden, last);
    assertThat(Storage.asLocal(staging.output()).resolve("part-00000.csv")).exists();
  }

  /** Returns the content of every file in the work folder except the lock. */
  private Map<Path, String> workFiles() throws IOException {
    Map<Path, String> contents = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(Storage.asLocal(run.work().path()))) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        if (!file.getFileName().toString().startsWith("lock-")) {
          contents.put(file, Files.readString(file, ISO_8859_1));
        }
      }
    }
    return contents;
  }
}
