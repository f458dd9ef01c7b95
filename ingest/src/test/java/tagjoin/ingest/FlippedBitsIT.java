package tagjoin.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.formats.codec.Codecs;
import tagjoin.ingest.listing.FileVersions;
import tagjoin.ingest.listing.Inputs;
import tagjoin.ingest.scan.FileScan;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.Compression;
import tagjoin.spec.JobSpec;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Storage;

/** Flips each bit of a small file. The table must be the same, or be refused as unfit data. */
class FlippedBitsIT {
  private static final String REFUSED = "refused";

  @TempDir Path folder;

  private final List<List<String>> rows =
      new Random(27)
          .ints(12, 0, 1000)
          .mapToObj(n -> List.of(Integer.toString(n), n % 3 == 0 ? "even" : "odd"))
          .toList();

  enum Kind {
    GZIP,
    BZIP2,
    ZSTD,
    ZIP,
    ZIP64_WITH_UNICODE_FIELDS,
    OUR_PARQUET,
    PARQUET_WITHOUT_DICTIONARIES
  }

  @ParameterizedTest
  @EnumSource
  void tableIsTheSameOrRefused(Kind kind) throws IOException {
    byte[] content = contentOf(kind);
    Path file = Files.write(folder.resolve("t"), content);
    Files.writeString(folder.resolve("o"), "k\n1\n");
    JobSpec job =
        JobFile.of(
                "job",
                "{tables: {t: {path: t}, o: {path: o}}, from: t, joins: [{table: o, on: [k]}],"
                    + " output: {path: out}}")
            .toJob(Storage.local(folder), Map.of(), null);

    List<String> wrong = new ArrayList<>();
    try (Engine engine = new Engine(new Configuration(false), Map.of(), Progress.SILENT)) {
      Inputs inputs = Inputs.list(job, engine, own -> false, new FileVersions());
      String sound = read(job, inputs, engine);
      assertThat(sound).endsWith(rows.toString());
      for (int bit = 0; bit < content.length * Byte.SIZE; bit++) {
        byte[] flipped = content.clone();
        flipped[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
        Files.write(file, flipped, StandardOpenOption.WRITE);
        String found = read(job, inputs, engine);
        // Parquet has no checksum over its footer, which says only once that bytes are a string.
        boolean lostAnnotation = kind.name().contains("PARQUET") && found.contains("type=binary");
        if (!found.equals(sound) && !found.equals(REFUSED) && !lostAnnotation) {
          wrong.add("byte %d, bit %d: %s%n".formatted(bit / Byte.SIZE, bit % Byte.SIZE, found));
        }
      }
    }
    assertThat(wrong).isEmpty();
  }

  /** The table's files, columns and rows, or how reading it ended. */
  private static String read(JobSpec job, Inputs inputs, Engine engine) {
    return TagjoinException.explaining(
        () -> {
          SniffedTable table = SniffedInputs.of(job, inputs, engine).table("t");
          return table.files().stream().map(FileScan::file).map(file -> file.name()).toList()
              + " "
              + table.columns()
              + " "
              + Sample.of(table, engine).rows().stream().map(row -> row.values()).toList();
        },
        failure -> failure.exit() == ExitCode.UNFIT_DATA ? REFUSED : failure.getMessage());
  }

  private byte[] contentOf(Kind kind) throws IOException {
    return switch (kind) {
      case GZIP -> packed(Compression.GZIP);
      case BZIP2 -> packed(Compression.BZIP2);
      case ZSTD -> packed(Compression.ZSTD);
      case ZIP -> Table.zip("a.csv", csv(0, 6), "b.csv", csv(6, 12));
      case ZIP64_WITH_UNICODE_FIELDS -> zip64();
      case OUR_PARQUET ->
          ParquetFiles.ours(
              List.of(new Column("k", ColumnType.STRING), new Column("v", ColumnType.STRING)),
              rows,
              Compression.SNAPPY,
              1 << 20);
      case PARQUET_WITHOUT_DICTIONARIES ->
          ParquetFiles.theirs(
              folder.resolve("made.parquet"),
              "optional int32 k; optional binary v (STRING);",
              rows.stream().map(row -> List.of(Integer.valueOf(row.get(0)), row.get(1))).toList(),
              // Gzip's own checksum is then the only one.
              writer ->
                  writer
                      .withDictionaryEncoding(false)
                      .withSizeStatisticsEnabled(false)
                      .withPageWriteChecksumEnabled(false)
                      .withCompressionCodec(CompressionCodecName.GZIP));
    };
  }

  private byte[] csv(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(i -> String.join(",", rows.get(i)) + "\n")
        .collect(Collectors.joining("", "k,v\n", ""))
        .getBytes(UTF_8);
  }

  private byte[] packed(Compression compression) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (OutputStream out = Codecs.compress(compression, file)) {
      out.write(csv(0, rows.size()));
    }
    return file.toByteArray();
  }

  private byte[] zip64() throws IOException {
    Path file = folder.resolve("made.zip");
    try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(file)) {
      zip.setUseZip64(Zip64Mode.Always);
      zip.setMethod(ZipArchiveEntry.STORED);
      zip.setEncoding("IBM866");
      zip.setCreateUnicodeExtraFields(ZipArchiveOutputStream.UnicodeExtraFieldPolicy.ALWAYS);
      for (int half = 0; half < 2; half++) {
        ZipArchiveEntry entry = new ZipArchiveEntry("день" + half + ".csv");
        entry.setTime(1_700_000_000_000L);
        zip.putArchiveEntry(entry);
        zip.write(csv(6 * half, 6 * half + 6));
        zip.closeArchiveEntry();
      }
    }
    return Files.readAllBytes(file);
  }
}
