package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static tagjoin.cli.Desk.tagjoin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damages the files that tagjoin wrote, in the work folder and in a published output. */
class DamageIT {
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

  @ParameterizedTest
  @ValueSource(strings = {"flip", "cut", "delete"})
  void damageToAnyFileOfTheWorkFolderIsNeverPublished(String damage) throws IOException {
    for (int index = 0; ; index++) {
      Path out = desk.path("out" + index);
      Stream.of("ingest", "join", "validate")
          .forEach(
              stage -> Desk.tagjoin("stage", stage, desk.path("job.yaml"), "--out", out).exits(0));
      List<Path> files =
          desk.files("_tagjoin/out" + index).stream()
              .filter(file -> !file.endsWith("hadoop.log"))
              .toList();
      // One of each kind: ingested rows, a manifest, a part, set-aside rows and unmatched rows.
      List<String> kinds =
          List.of(
              "table-0/rows/",
              "/manifest.json",
              "/output/",
              "/unmatched-left/",
              "_unmatched/b/left/");
      if (index == kinds.size()) {
        return;
      }
      String kind = kinds.get(index);
      Path victim =
          files.stream().filter(file -> file.toString().contains(kind)).findFirst().orElseThrow();
      byte[] bytes = Files.readAllBytes(victim);
      bytes[bytes.length - 4] ^= (byte) (damage.equals("flip") ? 1 : 0);
      Files.write(victim, Arrays.copyOf(bytes, bytes.length - (damage.equals("cut") ? 5 : 0)));
      if (damage.equals("delete")) {
        Files.delete(victim);
      }

      assertThat(
              Desk.tagjoin("stage", "publish", desk.path("job.yaml"), "--out", out).exits(0).err())
          .contains("validate b: 1 map task");
      assertThat(desk.lines("out" + index)).isEqualTo(List.of("1,a,p", "2,b,q", "3,c,"));
      assertThat(desk.lines("out" + index + "/_unmatched/b/left"))
          .containsExactly("l.csv,4,absent,3,c");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"header: true", "compression: gzip", "format: parquet"})
  void partWithAnyOneBitFlippedIsNeitherReadNorUpToDate(String output) throws IOException {
    desk.put("l.csv", "k\n1\n")
        .put("r.csv", "k\n1\n2\n3\n4\n")
        .job("", "on: [k]", output)
        .run()
        .exits(0);
    Path part =
        desk.files("out").stream()
            .filter(file -> file.getFileName().toString().startsWith("part-"))
            .max(Comparator.comparingLong(file -> file.toFile().length()))
            .orElseThrow();
    byte[] whole = Files.readAllBytes(part);

    // That is each bit of the plain part, and a sample of the longer ones.
    for (int bit : new Random(5).ints(0, whole.length * Byte.SIZE).distinct().limit(32).toArray()) {
      byte[] flipped = whole.clone();
      flipped[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
      Files.write(part, flipped, StandardOpenOption.WRITE);
      tagjoin("join", desk.path("out"), desk.path("r.csv"), "--on", "k")
          .exits(3)
          .says(part.getFileName().toString());
      desk.run().exits(2).says("has changed since it was published");
    }
  }
}
