package tagjoin.ingest.listing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.common.json.Fingerprint;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.TagjoinException;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Storage;

class ListerTest {
  @TempDir Path folder;

  private void put(String... names) throws IOException {
    for (String name : names) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), "k\n1\n");
    }
  }

  private void link(String name, String target) throws IOException {
    Files.deleteIfExists(folder.resolve(name));
    Files.createSymbolicLink(folder.resolve(name), Path.of(target));
  }

  private Inputs inputs(String path) throws IOException {
    String text =
        "{tables: {t: {path: '%1$s'}, o: {path: '%1$s'}}, from: t, joins: [{table: o, on: k}], output: {path: out}}"
            .formatted(path);
    try (Engine engine = new Engine(new Configuration(), Map.of(), Progress.SILENT)) {
      return Inputs.list(
          JobFile.of("job", text).toJob(Storage.local(folder), Map.of(), null),
          engine,
          own -> false,
          new FileVersions());
    }
  }

  private List<String> names(String path) throws IOException {
    return inputs(path).tables().get("t").files().stream().map(InputFile::name).sorted().toList();
  }

  @ParameterizedTest
  @CsvSource({
    "d/**/*.csv, d/a.csv d/x/b.csv d/x/y/c.csv",
    "d/**.csv, d/a.csv d/x/b.csv d/x/y/c.csv",
    "d/**, d/a.csv d/x/b.csv d/x/y/c.csv d/x/y/n.txt",
    "**/y/*.csv, d/x/y/c.csv",
    "d/**/**/c.csv, d/x/y/c.csv",
    "d/x**.csv, d/x/b.csv d/x/y/c.csv",
    "d/*/*.csv, d/x/b.csv"
  })
  void twoStarsCrossAnyNumberOfFoldersOnce(String path, String files) throws IOException {
    put(
        "d/a.csv",
        "d/x/b.csv",
        "d/x/y/c.csv",
        "d/x/y/n.txt",
        "d/_temporary/0/half.csv",
        "outside.csv");
    link("d/x/y/up", "../../..");

    assertThat(names(path)).containsExactly(files.split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource({
    "t/_delta_log/0.json, t/a.csv, t, Delta",
    "t/_delta_log/0.json, t/day=1/a.csv, t/day=1/a.csv, Delta",
    "t/_delta_log/0.json, t/day=1/a.csv, t, Delta",
    "t/.hoodie/hoodie.properties, t/2026/01/a.csv, **/*.csv, Hudi",
    "t/_spark_metadata/0, t/a.csv, t/*.csv, Spark stream",
    "t/metadata/v1.metadata.json, t/data/day=1/a.csv, t/data/*/*, Iceberg",
    "t/metadata/v1.metadata.json, t/data/a.csv, t, Iceberg",
    "t/base_0000003/b, t/delta_0000004_0000004_0000/a.csv, t/*/*.csv, Hive"
  })
  void tableWithALogIsRefusedByName(String log, String data, String path, String kind)
      throws IOException {
    put(log, data);

    assertThatThrownBy(() -> names(path))
        .isInstanceOfSatisfying(
            TagjoinException.class, e -> assertThat(e.exit()).isEqualTo(ExitCode.WRONG_JOB))
        .hasMessageContaining(kind);
  }

  @Test
  void tableWithALogIsSeenThroughALinkButHarmsNoNeighbour() throws IOException {
    put(
        "lake/t/_delta_log/0.json",
        "lake/t/p/a.parquet",
        "lake/data/a.csv",
        "lake/metadata/a.csv.metadata.json",
        "lake/base_20260131/b.csv");
    link("current", "lake/t/p");

    assertThatThrownBy(() -> names("current")).hasMessageContaining("Delta");
    assertThat(names("lake/**/*.csv"))
        .containsExactly("lake/base_20260131/b.csv", "lake/data/a.csv");
    link("lake/t/linked.csv", "../data/a.csv");
    assertThatThrownBy(() -> names("lake/t/*.csv")).hasMessageContaining("Delta");
  }

  @Test
  void linkThatLeadsNowhereIsNamedAsSuch() throws IOException {
    put("d/mon/a.csv");
    link("d/tue", "unmounted");
    link("a", "b");
    link("b", "a");

    assertThat(inputs("d/*/a.csv").tables().get("t").skipped())
        .containsExactly("d/tue (a broken link)");
    assertThatThrownBy(() -> names("d/tue")).hasMessageContaining("d/tue (a broken link)");
    for (String path : List.of("a", "a/x.csv", "*/x.csv", "[a]")) {
      assertThatThrownBy(() -> names(path))
          .hasMessageContaining("a is a symbolic link that forms a loop");
    }
  }

  @Test
  void anotherFileInItsPlaceIsAnotherVersionEvenWithTheSameSizeAndTime() throws IOException {
    put("mon/a.csv", "tue/a.csv");
    InputFile monday = inputs("mon").files().get(0);
    Files.move(folder.resolve("mon"), folder.resolve("old"));
    Files.move(folder.resolve("tue"), folder.resolve("mon"));
    InputFile.Identity other = inputs("mon").files().get(0).identity();

    assertThat(
            new InputFile(monday.path(), monday.name(), monday.bytes(), monday.stamp(), other)
                .version())
        .isNotEqualTo(monday.version());
  }

  @Test
  void fingerprintIsThatOfFormat1SoItsOutputsStayUpToDate() {
    InputFile file =
        new InputFile(
            Storage.local(Path.of("/d/a.csv")), "a.csv", 4, "then", new InputFile.Identity("7"));

    assertThat(
            new Inputs(
                    Map.of("t", new TableFiles(List.of(file), List.of())),
                    Map.of(),
                    new FileVersions())
                .fingerprint())
        .isEqualTo(
            Fingerprint.ofText(
                "[[[{\"path\":\"file:/d/a.csv\",\"name\":\"a.csv\",\"bytes\":4,\"stamp\":\"then\"}]]]"));
  }

  @Test
  void onlyAFolderThatIsNeverEnteredIsCalledSkipped() throws IOException {
    put("d/a/in/b.csv", "d/a/in/late/c.csv");

    assertThat(inputs("d/**").tables().get("t").skipped()).isEmpty();
    assertThat(inputs("d/*/in").tables().get("t").skipped())
        .containsExactly("d/a/in/late (a folder)");
    assertThat(inputs("d/**/in").tables().get("t").skipped())
        .containsExactly("d/a/in/late (a folder)");
  }

  @Test
  void onlyAFileIsHadoopsMarker() throws IOException {
    put("d/a.csv", "d/.a.csv.crc", "d/_SUCCESS/b.csv", "d/.x.crc/c.csv");

    assertThat(inputs("d").tables().get("t").skipped())
        .containsExactlyInAnyOrder("d/_SUCCESS (a folder)", "d/.x.crc (a folder)");
  }
}
