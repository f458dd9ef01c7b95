package tagjoin.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tagjoin.ingest.WorkbookXml.HEADER;
import static tagjoin.ingest.WorkbookXml.row;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.TagjoinException;
import tagjoin.ingest.listing.FileVersions;
import tagjoin.ingest.listing.Inputs;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.JobSpec;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Storage;

class XlsxDamageIT {
  private static final String JOB =
      "{tables: {t: {path: t.xlsx, merged_cells: fill}, o: {path: o.csv}}, from: t,"
          + " joins: [{table: o, on: [k]}], output: {path: out}}";

  @TempDir Path folder;

  /** Each part decides a value: the date system, a style, a shared string and a merge. */
  @Test
  void everyFlippedBitGivesTheSameRowsOrARefusal() throws IOException {
    int key = new Random(7).nextInt(1000);
    WorkbookXml book = new WorkbookXml();
    book.properties = "<workbookPr date1904='1'/>";
    book.merge("A2:A3");
    byte[] content = book.file(HEADER + row(2, "" + key, "s='2'><v>0</v>") + row(3, "", "b"));
    Path file = Files.write(folder.resolve("t.xlsx"), content);
    Files.writeString(folder.resolve("o.csv"), "k\n1\n");
    JobSpec job = JobFile.of("job", JOB).toJob(Storage.local(folder), Map.of(), null);
    int bits = content.length * Byte.SIZE;
    int refused = 0;

    try (Engine engine = new Engine(new Configuration(false), Map.of(), Progress.SILENT)) {
      Inputs inputs = Inputs.list(job, engine, own -> false, new FileVersions());
      for (int bit = 0; bit < bits; bit++) {
        byte[] flipped = content.clone();
        flipped[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
        // Truncating the file first would make the file system flush it each time.
        Files.write(file, flipped, StandardOpenOption.WRITE);
        try {
          List<String> rows = Table.values(SniffedInputs.of(job, inputs, engine), engine);
          assertThat(rows).as("bit %d", bit).containsExactly(key + "|1904-01-01", key + "|b");
        } catch (TagjoinException refusal) {
          assertThat(refusal.exit()).as("bit %d: %s", bit, refusal).isEqualTo(ExitCode.UNFIT_DATA);
          refused++;
        }
      }
    }

    // Some bits change nothing, such as those of the zip's dates.
    assertThat(refused).isBetween(bits / 2, bits - 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"xl/looks.xml", "xl/s1.xml", "docProps/app.xml"})
  void partThatIsStillGoodXmlIsHeldToItsChecksumThoughNoCellNeedsIt(String part)
      throws IOException {
    Map<String, String> parts = new WorkbookXml().parts(HEADER + row(2, "1", "a"), "");
    parts.put("docProps/app.xml", "<Properties/>");
    parts.merge(part, "<!--sound-->", String::concat);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(file)) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      for (Map.Entry<String, String> each : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(each.getKey()));
        zip.write(each.getValue().getBytes(StandardCharsets.UTF_8));
      }
    }
    Files.writeString(
        folder.resolve("t.xlsx"),
        file.toString(StandardCharsets.ISO_8859_1).replace("sound", "round"),
        StandardCharsets.ISO_8859_1);

    assertThatThrownBy(() -> Table.sample(folder, "path: t.xlsx, sheet: Sheet 0"))
        .hasMessageContaining("checksum is wrong");
  }
}
