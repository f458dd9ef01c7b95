package tagjoin.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.plan.result.IngestedTable;

/** Lists of paths, partition folders and archives. */
class DropsTest {
  @TempDir Path folder;

  private void put(String name, Object content) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.write(
        folder.resolve(name),
        content instanceof String text ? text.getBytes(UTF_8) : (byte[]) content);
  }

  private List<String> files(String settings) throws IOException {
    return Table.ingest(folder, settings).counts().inputs().stream()
        .map(IngestedTable.FileRead::name)
        .toList();
  }

  @Test
  void listKeepsItsOrderAndReadsAFileOnce() throws IOException {
    put("b.csv", "k\n1\n");
    put("a.csv", "k\n2\n3\n");

    Table table = Table.ingest(folder, "path: [b.csv, 'late/*.csv', '*.csv', ./a.csv]");

    assertThat(table.counts().inputs())
        .map(file -> file.name() + " " + file.bytes() + " " + file.rows())
        .containsExactly("b.csv 4 1", "a.csv 6 2");
    assertThat(table.counts().skippedFiles()).isEmpty();
    assertThatThrownBy(() -> files("path: [a.csv, c.csv]")).hasMessageContaining("has no file at");
    assertThatThrownBy(() -> files("path: ['x*', 'y*']")).hasMessageContaining("has no file at");
  }

  @Test
  void foldersBelowThePathOrUnderItsWildcardsAreColumns() throws IOException {
    put("t/year=2026/at=10%3A30 a+b 5%/0.csv", "k\n1\n");
    put("t/year=2026/at=__HIVE_DEFAULT_PARTITION__/0.csv", "k\n2\n");
    put("t/year=2027/at=ignored/0.csv", "AT,k\nown,3\n");

    Table table = Table.ingest(folder, "path: t, types: {year: integer}");

    assertThat(table.columns()).containsExactly("k", "AT", "year");
    assertThat(table.values()).containsExactly("1|10:30 a+b 5%|2026", "2||2026", "3|own|2027");
    assertThat(Table.ingest(folder, "path: 't/year=2026/at=*'").columns())
        .containsExactly("k", "at");
    assertThat(Table.ingest(folder, "path: 't/*6/**.csv'").columns())
        .containsExactly("k", "year", "at");
    put("t/loose.csv", "k,at\n4,x\n");
    assertThatThrownBy(() -> files("path: t")).hasMessageContainingAll("loose.csv", "year");
  }

  @ParameterizedTest
  @ValueSource(strings = {"filepart", "crdownload", "part", "_COPYING_"})
  void fileThatIsStillArrivingBlocks(String suffix) throws IOException {
    put("d/1.csv", "k\n1\n");
    put("d/2.csv." + suffix, "k\n2\n");

    assertThatThrownBy(() -> files("path: d"))
        .hasMessageContaining("2.csv." + suffix + " is still being copied");
  }

  @Test
  void zipIsAFolder() throws IOException {
    put(
        "drop.zip",
        Table.zip(
            "drop/b.csv",
            "V;K\nb;2\n",
            "drop/a.csv",
            "k,v\n\n1,a\n",
            "drop/old/c.csv",
            "x\n",
            "drop/_notes",
            "",
            "__MACOSX/drop/._a.csv",
            "\0"));
    put("days.zip", Table.zip("day=1\\a.csv", "k\n1\n", "day=2\\a.jsonl", "{\"k\": 2}\n"));

    Table table = Table.ingest(folder, "path: drop.zip");

    assertThat(table.rows()).containsExactly("3: 1|a", "2: 2|b");
    assertThat(table.counts().skippedFiles())
        .containsExactly("drop.zip!drop/_notes (hidden)", "drop.zip!drop/old/c.csv (in a folder)");
    for (String path :
        List.of("drop.zip/a.csv", "drop.zip!drop/a.csv", "dr*.zip/a*", "drop.zip/**/a.csv")) {
      assertThat(files("path: '" + path + "'")).containsExactly("drop.zip!drop/a.csv");
    }
    assertThat(files("path: [drop.zip/b.csv, 'drop.zip/*.csv']"))
        .containsExactly("drop.zip!drop/b.csv", "drop.zip!drop/a.csv");
    assertThat(Table.ingest(folder, "path: days.zip").values()).containsExactly("1|1", "2|2");
    assertThatThrownBy(() -> files("path: drop.zip/z.csv"))
        .hasMessageContainingAll("no file at z.csv", "drop/a.csv");
  }

  @Test
  void zipThatIsCutAlteredOrInAnotherIsRefused() throws IOException {
    byte[] whole = Table.zip("a.csv", "k\n" + "1\n".repeat(100));
    put("cut.zip", Arrays.copyOf(whole, whole.length - 30));
    put("twice.zip", Table.zip("inner.zip", whole));
    byte[] altered = whole.clone();
    altered[new String(whole, StandardCharsets.ISO_8859_1).indexOf("PK\1\2") + 16] ^= 1;
    put("altered.zip", altered);

    assertThatThrownBy(() -> files("path: cut.zip")).hasMessageContaining("cut.zip is cut short");
    assertThatThrownBy(() -> files("path: altered.zip"))
        .hasMessageContainingAll("altered.zip!a.csv", "checksum");
    assertThatThrownBy(() -> files("path: twice.zip"))
        .hasMessageContainingAll("twice.zip!inner.zip", "inside another");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "**/orders.csv",
        "*.csv",
        "_*.csv",
        "**.csv",
        "b/*",
        "*/orders.csv",
        "b",
        "**/c/*",
        "b**s.csv"
      })
  void globFindsTheSameFilesInAZipAsInItsFolder(String glob) throws IOException {
    List<Object> entries = new ArrayList<>();
    for (String name :
        List.of(
            "orders.csv",
            "_old.csv",
            "b/old_orders.csv",
            "b/orders.csv",
            "b/c/orders.csv",
            "_temporary/orders.csv")) {
      put("d/" + name, "k\n1\n");
      entries.addAll(List.of(name, "k\n1\n"));
    }
    put("d.zip", Table.zip(entries.toArray()));

    assertThat(files("path: 'd.zip/" + glob + "'"))
        .map(name -> name.replace(".zip!", "/"))
        .containsExactlyInAnyOrderElementsOf(files("path: 'd/" + glob + "'"));
  }

  @Test
  void zipWithAPasswordOrTooManyEntriesIsRefused() throws IOException {
    byte[] locked = Table.zip("a.csv", "k\n1\n");
    locked[new String(locked, StandardCharsets.ISO_8859_1).indexOf("PK\1\2") + 8] |= 1;
    put("locked.zip", locked);
    put(
        "many.zip",
        Table.zip(
            IntStream.rangeClosed(0, 100_000)
                .boxed()
                .flatMap(i -> Stream.of(i + ".csv", ""))
                .toArray()));

    assertThatThrownBy(() -> files("path: locked.zip")).hasMessageContaining("password");
    assertThatThrownBy(() -> files("path: many.zip")).hasMessageContaining("100,000");
  }
}
