package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublishTest {
  private static final List<String> JOINED = List.of("1,a,p", "2,b,q", "3,c,");

  @TempDir Path folder;
  private Desk desk;

  @BeforeEach
  void open() throws IOException {
    desk =
        new Desk(folder)
            .put("l.csv", "k,v\n1,a\n2,b\n3,c\n")
            .put("r.csv", "k,w\n1,p\n2,q\n")
            .job("", "type: left, on: k", "");
  }

  @Test
  void publishesPrivatelyWhatHoldsOtherColumnsAndLeavesNothingElse() throws IOException {
    desk.run().exits(0);

    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("l.csv", "r.csv", "job.yaml", "out");
    assertThat(desk.path("out").toFile().list())
        .containsExactlyInAnyOrder(
            "part-00000.csv",
            "_SUCCESS",
            "_report.json",
            "_report.html",
            "_job.yaml",
            "_unmatched",
            "_rejected");
    for (String secret :
        List.of(
            "_report.html",
            "_job.yaml",
            "_unmatched/b/left/_part-00001.txt",
            "_rejected/a/_part-00000.txt")) {
      assertThat(
              PosixFilePermissions.toString(
                  Files.getPosixFilePermissions(desk.path("out/" + secret))))
          .endsWith("------");
    }
  }

  @Test
  void secondRunIsUpToDateUntilAnInputChangesHoweverQuietly() throws IOException {
    desk.run().exits(0);
    desk.put(
        "job.yaml", "# A comment moves every line.\n" + Files.readString(desk.path("job.yaml")));
    desk.run().exits(0).says("up to date");
    desk.stage("join").exits(0).says("up to date");

    FileTime modified = Files.getLastModifiedTime(desk.path("l.csv"));
    Files.setLastModifiedTime(desk.put("l.csv", "k,v\n1,a\n2,b\n3,d\n").path("l.csv"), modified);
    desk.run().exits(2).says("--replace", "l.csv was written").neverSays("r.csv");
    desk.run("--replace").exits(0);
    assertThat(desk.lines("out")).contains("3,d,");

    desk.put("l.csv", "k,v\n1,a,ragged\n2,b\n")
        .run("--replace")
        .exits(3)
        .says("l.csv:2", "_tagjoin/out");
    assertThat(desk.lines("out")).contains("3,d,");
    assertThat(
            PosixFilePermissions.toString(Files.getPosixFilePermissions(desk.path("_tagjoin/out"))))
        .isEqualTo("rwx------");
  }

  @Test
  void stageNeedsItsPredecessorToHaveRunAndRedoesItIfStale() throws IOException {
    desk.stage("join").exits(2).says("stage ingest");
    assertThat(desk.path("_tagjoin")).doesNotExist();
    desk.stage("ingest").exits(0);
    desk.stage("join").exits(0).says("ingest: up to date");
    desk.stage("publish").exits(2).says("stage validate");
    desk.stage("validate").exits(0);
    assertThat(desk.path("out")).doesNotExist();

    desk.put("r.csv", "k,w\n3,new\n").stage("publish").exits(0);
    assertThat(desk.lines("out")).containsExactly("1,a,", "2,b,", "3,c,new");
  }

  @Test
  void wrongOutputIsRefusedAndNothingOfTheUsersIsTouched() throws IOException {
    desk.put("theirs/thesis.txt", "mine").put("lookalike/_report.json", "{}").run().exits(0);
    Files.createSymbolicLink(desk.path("link"), desk.path("out"));
    desk.put("out/_unmatched/notes.txt", "mine").put("l.csv", "k,v\n1,changed\n");
    List<Path> before = desk.files("");

    Map.of(
            "",
            "would contain the input",
            "..",
            "would contain the input",
            "l.csv",
            "would contain the input",
            "job.yaml",
            "exists and is a file",
            "theirs",
            "did not publish",
            "lookalike",
            "did not publish",
            "link",
            "symbolic link",
            "out",
            "_unmatched/notes.txt",
            "_tagjoin/x",
            "cannot be the output")
        .forEach(
            (out, cause) -> desk.run("--replace", "--out", desk.path(out)).exits(2).says(cause));
    desk.run("--out", "s3a://bucket/out").exits(2).says("atomic rename");
    desk.run("--report", desk.path("l.csv")).exits(2).says("not a report");
    desk.run("--report", desk.path("out/copy.json")).exits(2).says("inside the output");
    desk.run("--out", desk.path("other"), "--report", desk.path("link/_report.json"))
        .exits(2)
        .says("inside the output");
    assertThat(desk.files("")).isEqualTo(before);
  }

  @Test
  void globNeverReadsTheJobsOwnOutputs() throws IOException {
    desk.put("data/in/l.csv", "k,v\n1,a\n")
        .put("job.yaml", Files.readString(desk.path("job.yaml")).replace("l.csv", "data/*/*.csv"));
    desk.run("--out", desk.path("data/monday")).exits(0);
    desk.run("--out", desk.path("data/monday")).exits(0).says("up to date");
    desk.run("--out", desk.path("data/tuesday")).exits(0).says("data/monday (this job's output)");

    assertThat(desk.lines("data/tuesday")).containsExactly("1,a,p");
  }

  @Test
  void globDoesReadTheOutputOfAnotherJobOfTheSameName() throws IOException {
    desk.run("--out", desk.path("data/upstream")).exits(0);
    desk.put("job.yaml", Files.readString(desk.path("job.yaml")).replace("l.csv", "data/*/part-*"))
        .run()
        .exits(0);

    assertThat(desk.rows("out")).hasSize(3);
  }

  @Test
  void folderThatWasClosedToOthersStaysClosed() throws IOException {
    Files.createDirectory(
        desk.path("out"),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx--x---")));
    desk.run().exits(0);
    desk.put("l.csv", "k,v\n1,new\n").run("--replace").exits(0);

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(desk.path("out"))))
        .isEqualTo("rwx--x---");
  }

  @Test
  void anyFolderNameWorksForTheOutput() throws IOException {
    String name = "Q1, [final] ${user.name} 10:30 100% #数";
    desk.run("--out", desk.path(name + "/" + name), "-Dmapreduce.job.reduces=2").exits(0);

    assertThat(desk.lines(name + "/" + name)).isEqualTo(JOINED);
  }

  @Test
  void verifyFindsEachKindOfChangeAndReplaceMendsIt() throws IOException {
    desk.run().exits(0);
    Path out = desk.path("out");
    Desk.tagjoin("verify", out).exits(0).says("3 rows");
    Desk.tagjoin("verify", folder).exits(0).says("Checked 1 output");
    Desk.tagjoin("verify", out.resolve("_unmatched")).exits(2).says("_report.json");

    String report = Files.readString(desk.path("out/_report.json"));
    desk.put("out/_report.json", report.replace("\"unmatched\": 1", "\"unmatched\": 2"));
    Desk.tagjoin("verify", out)
        .exits(3)
        .says("1 row in _unmatched/b/left, where the report says 2");
    desk.put("out/_report.json", report).put("out/part-9.csv", "k,v,w\n");
    Desk.tagjoin("verify", out).exits(3).says("part-9.csv is not in the report");
    Files.delete(desk.path("out/part-9.csv"));
    desk.put(
        "out/part-00000.csv", Files.readString(desk.path("out/part-00000.csv")).replace('p', 'x'));
    Desk.tagjoin("verify", out).exits(3).says("part-00000.csv does not have the size and checksum");

    desk.run("--replace").exits(0);
    assertThat(desk.lines("out")).isEqualTo(JOINED);
    Files.delete(desk.path("out/part-00000.csv"));
    desk.run().exits(2).says("part-00000.csv is missing", "--replace");
  }

  @Test
  void cleanPutsBackAnOutputThatWasMovedAsideAndFailuresDoNotPileUp() throws IOException {
    desk.run().exits(0);
    for (int night = 0; night < 3; night++) {
      desk.put("l.csv", "k,v\n1,a\nragged " + night + "\n").run("--replace").exits(3);
    }
    assertThat(desk.path("_tagjoin/out").toFile().list())
        .filteredOn(name -> name.contains("-"))
        .hasSize(2);
    Files.move(desk.path("out"), desk.path("_tagjoin/out/previous"));

    Desk.tagjoin("clean", folder).exits(0).says("Restored", "Freed");
    assertThat(desk.lines("out")).isEqualTo(JOINED);
    assertThat(desk.path("_tagjoin")).doesNotExist();
  }

  @Test
  void newerFormatIsRefusedByNameAndLeftAlone() throws IOException {
    desk.stage("ingest").exits(0);
    Path manifest =
        desk.files("_tagjoin").stream()
            .filter(file -> file.endsWith("manifest.json"))
            .findFirst()
            .orElseThrow();
    Files.writeString(
        manifest, Files.readString(manifest).replaceFirst("\"format\":\\d+", "\"format\":99"));
    desk.put("future/_report.json", "{\"format\": 99, \"tables\": 7}");

    desk.run().exits(2).says("manifest.json has format 99");
    Desk.tagjoin("clean", desk.path("out")).exits(0).says("Kept", "format 99");
    desk.run("--out", desk.path("future"), "--replace").exits(2).says("_report.json has format 99");
    Desk.tagjoin("verify", desk.path("future")).exits(2).says("format 99");
    assertThat(manifest).exists();
  }

  @Test
  void failedTaskLeavesNoFileOpen() throws IOException {
    desk.put("l.csv", "k,v\n" + "1,a\n".repeat(100_000) + "2,\"open\n")
        .run()
        .exits(3)
        .says("never closes");

    try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
      for (Path descriptor : descriptors.toList()) {
        if (Files.isSymbolicLink(descriptor)) {
          assertThat(Files.readSymbolicLink(descriptor).toString())
              .doesNotStartWith(folder.toString());
        }
      }
    }
  }
}
