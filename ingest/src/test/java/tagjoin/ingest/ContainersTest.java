package tagjoin.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream.UnicodeExtraFieldPolicy;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.parquet.crypto.FileEncryptionProperties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.spec.Compression;

/** Zips and Parquet files that are odd, and files of kinds that cannot be read. */
class ContainersTest {
  @TempDir Path folder;

  private Table ingest(byte[] content) throws IOException {
    Files.write(folder.resolve("t"), content);
    return Table.ingest(folder, "path: t");
  }

  private void assertRefused(byte[] content, String... words) {
    assertThatThrownBy(() -> ingest(content))
        .isInstanceOfSatisfying(
            TagjoinException.class, e -> assertThat(e.exit()).isEqualTo(ExitCode.UNFIT_DATA))
        .hasMessageContainingAll(words);
  }

  /** Each file has one row, its number. No name is flagged as UTF-8. */
  private static byte[] zip(String encoding, boolean unicodeFields, String... names)
      throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(file)) {
      zip.setEncoding(encoding);
      zip.setUseLanguageEncodingFlag(false);
      zip.setCreateUnicodeExtraFields(
          unicodeFields ? UnicodeExtraFieldPolicy.ALWAYS : UnicodeExtraFieldPolicy.NEVER);
      for (int i = 0; i < names.length; i++) {
        zip.putArchiveEntry(new ZipArchiveEntry(names[i]));
        zip.write(("k\n" + i + "\n").getBytes(UTF_8));
        zip.closeArchiveEntry();
      }
    }
    return file.toByteArray();
  }

  @ParameterizedTest
  @CsvSource({"IBM437, false, Mähle, Mühle", "UTF-8, false, Mähle, 金額", "IBM866, true, да, нет"})
  void zipNamesKeepTheirLetters(String encoding, boolean unicodeFields, String one, String other)
      throws IOException {
    byte[] zip = zip(encoding, unicodeFields, "town=" + one + "/a.csv", "town=" + other + "/a.csv");

    assertThat(ingest(zip).values()).containsExactly("0|" + one, "1|" + other);
  }

  @ParameterizedTest
  @CsvSource({"a.csv, a.csv", "a.csv, ./a.csv"})
  void zipWithOneNameTwiceIsRefused(String one, String other) throws IOException {
    assertRefused(zip("UTF-8", false, one, other), "t has two files called a.csv");
  }

  @Test
  void zipsEndToEndAreRefused() throws IOException {
    assertRefused(
        ArrayUtils.addAll(zip("UTF-8", false, "a.csv"), zip("UTF-8", false, "b.csv")),
        "that of another zip");
  }

  @ParameterizedTest
  @CsvSource({"95, xz", "14, lzma", "98, ppmd", "77, method 77"})
  void entryInAnUnknownCompressionIsRefusedByName(byte method, String name) throws IOException {
    byte[] zip = zip("UTF-8", false, "a.csv");
    zip[new String(zip, ISO_8859_1).indexOf("PK\1\2") + 10] = method;

    assertRefused(zip, "t!a.csv is compressed with " + name + ", which cannot be read here");
  }

  @ParameterizedTest
  @CsvSource({
    "53455106196f7267, a SequenceFile",
    "4f626a0104166176, an Avro file",
    "4152524f57310000, an Arrow file",
    "ffffffffa8000000, an Arrow file",
    "fd377a585a000004, an xz file"
  })
  void foreignFileIsNamed(String start, String what) {
    assertRefused(HexFormat.of().parseHex(start), "t is not CSV but " + what + ".");
  }

  @ParameterizedTest
  @CsvSource({"PARENT", "ORCID", "SEQ"})
  void headerThatStartsLikeAnotherFormatIsCsv(String name) throws IOException {
    assertThat(ingest((name + ",k\n1,2\n").getBytes(UTF_8)).values()).containsExactly("1|2");
  }

  @Test
  void parquetWithAnEncryptedFooterIsRefusedAsSuch() throws IOException {
    assertRefused(
        ParquetFiles.theirs(
            folder.resolve("made"),
            "required int32 k;",
            List.of(List.of(1)),
            writer ->
                writer.withEncryption(
                    FileEncryptionProperties.builder("k".repeat(16).getBytes(UTF_8)).build())),
        "t is encrypted Parquet");
  }

  @Test
  void zoneThatJavaLacksMattersOnlyToTimesThatDependOnIt() throws IOException {
    Map<String, String> notes =
        Map.of("org.apache.spark.version", "2.4.8", "org.apache.spark.timeZone", "Mars/Olympus");
    List<List<Long>> rows = List.of(List.of(1L));

    byte[] numbers =
        ParquetFiles.theirs(
            folder.resolve("numbers"), "required int64 k;", rows, w -> w.withExtraMetaData(notes));
    byte[] times =
        ParquetFiles.theirs(
            folder.resolve("times"),
            "required int64 k (TIMESTAMP(MICROS,true));",
            rows,
            w -> w.withExtraMetaData(notes));

    assertThat(ingest(numbers).values()).containsExactly("1");
    assertRefused(times, "the time zone \"Mars/Olympus\", which this Java does not know");
  }

  @Test
  void parquetWithFewLongRowsIsSharedAmongTasks() throws IOException {
    List<List<String>> rows =
        IntStream.range(0, 40).mapToObj(n -> List.of(n + "x".repeat(30_000))).toList();
    Files.write(
        folder.resolve("t"),
        ParquetFiles.ours(List.of(new Column("k", ColumnType.STRING)), rows, Compression.NONE, 1));

    Table table = Table.ingest(folder, "path: t", Table.splitsOf(320_000));

    assertThat(table.tasks()).isGreaterThanOrEqualTo(4);
    assertThat(table.rows())
        .isEqualTo(
            IntStream.range(0, 40).mapToObj(n -> (n + 1) + ": " + rows.get(n).get(0)).toList());
  }
}
