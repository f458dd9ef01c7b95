package tagjoin.ingest;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tagjoin.formats.codec.Codecs;
import tagjoin.spec.Compression;

/**
 * Tasks that run in one process must share no state by accident, in our code or in a library's. A
 * reader that does so calls a sound file damaged, or gives it another file's bytes.
 */
class SideBySideIT {
  private static final int FILES = 600;

  /** A reader skips the header, and a long one keeps it skipping while the others do. */
  private static final String PADDING = "x".repeat(4000);

  @TempDir Path folder;

  enum Kind {
    GZIP,
    PARQUET,
    BZIP2,
    ZSTD,
    WORKBOOK,
    UTF_16_IN_GZIP,
    JSON_LINES_IN_GZIP,
    ZIP_ENTRY
  }

  @ParameterizedTest
  @EnumSource
  void manySmallFilesGiveTheirOwnRows(Kind kind) throws IOException {
    Files.createDirectory(folder.resolve("d"));
    List<Object> entries = new ArrayList<>();
    for (int n = 0; n < FILES; n++) {
      String csv = "Export %d %s\n\nk,v\n%d,v%d\n".formatted(n, PADDING, n, n);
      switch (kind) {
        case GZIP -> put(n + ".gz", packed(Compression.GZIP, csv.getBytes(UTF_8)));
        case PARQUET -> put(n + ".parquet", ParquetFiles.numbered(n));
        case BZIP2 -> put(n + ".bz2", packed(Compression.BZIP2, csv.getBytes(UTF_8)));
        case ZSTD -> put(n + ".zst", packed(Compression.ZSTD, csv.getBytes(UTF_8)));
        case WORKBOOK -> put(n + ".xlsx", WorkbookXml.underATitle(PADDING + n, n, "v" + n));
        case UTF_16_IN_GZIP -> put(n + ".gz", packed(Compression.GZIP, csv.getBytes(UTF_16)));
        case JSON_LINES_IN_GZIP ->
            put(
                n + ".jsonl.gz",
                packed(
                    Compression.GZIP,
                    "{\"k\": %d, \"v\": \"v%d\"}\n".formatted(n, n).getBytes(UTF_8)));
        case ZIP_ENTRY -> entries.addAll(List.of(n + ".csv", csv));
      }
    }
    if (!entries.isEmpty()) {
      put("all.zip", Table.zip(entries.toArray()));
    }

    Table table =
        Table.ingest(
            folder,
            "path: d",
            Map.of(
                "mapreduce.input.fileinputformat.split.maxsize",
                kind == Kind.PARQUET ? "20000" : "4000000",
                "mapreduce.local.map.tasks.maximum",
                "4"));

    assertThat(table.tasks()).isGreaterThan(1);
    assertThat(table.values())
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, FILES).mapToObj(n -> n + "|v" + n).toList());
  }

  private void put(String name, byte[] content) throws IOException {
    Files.write(folder.resolve("d").resolve(name), content);
  }

  private static byte[] packed(Compression compression, byte[] content) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (OutputStream out = Codecs.compress(compression, file)) {
      out.write(content);
    }
    return file.toByteArray();
  }
}
