package tagjoin.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowWriter;
import tagjoin.data.type.Column;
import tagjoin.formats.codec.Codecs;
import tagjoin.formats.parquet.ParquetParts;
import tagjoin.ingest.footer.FooterFindings;
import tagjoin.ingest.listing.InputFile;
import tagjoin.ingest.scan.ContentHash;
import tagjoin.ingest.scan.Coverage;
import tagjoin.ingest.scan.FileScan;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.RangeRead;
import tagjoin.ingest.scan.RecordRange;
import tagjoin.ingest.scan.RecordsHash;
import tagjoin.ingest.scan.SplitResult;
import tagjoin.ingest.source.SourceFile;
import tagjoin.spec.Compression;
import tagjoin.storage.Storage;

/** Ingest refuses its own work unless the splits that were read tile every file. */
class CoverageTest {
  private static final String ROWS = "k,v\n" + "1,abcdefg\n".repeat(1000);

  @TempDir Path folder;

  private static FileSplit cut(FileSplit split, long start, long end) {
    return new FileSplit(split.number(), split.scan(), split.fileScan(), start, end, split.bytes());
  }

  private static UnaryOperator<List<FileSplit>> first(
      Function<FileSplit, Stream<FileSplit>> change) {
    return chunks -> Stream.concat(change.apply(chunks.get(0)), chunks.stream().skip(1)).toList();
  }

  static Stream<Arguments> spoilt() {
    return Stream.of("t.csv", "t.csv.gz", "t.parquet")
        .flatMap(
            file ->
                Stream.of(
                    Arguments.of(file, "was read 0 times", first(split -> Stream.of())),
                    Arguments.of(file, "was read 2 times", first(split -> Stream.of(split, split))),
                    Arguments.of(
                        file,
                        "do not add up",
                        first(
                            split ->
                                Stream.of(
                                    cut(
                                        split,
                                        split.start(),
                                        split.start() + (file.endsWith("parquet") ? 0 : 20)))))));
  }

  @ParameterizedTest(name = "{0} {1}")
  @MethodSource("spoilt")
  void chunkThatIsDroppedDoubledOrShortenedBlocks(
      String file, String how, UnaryOperator<List<FileSplit>> spoil) throws IOException {
    write(file);

    assertThat(Table.ingest(folder, "path: " + file, Table.splitsOf(3000)).counts().read())
        .isEqualTo(1000);
    assertThatThrownBy(() -> Table.ingest(folder, "path: " + file, Table.splitsOf(3000), spoil))
        .hasMessageContainingAll("cannot account for every record of " + file, how);
  }

  private void write(String name) throws IOException {
    try (OutputStream file =
        Codecs.compress(
            name.endsWith(".gz") ? Compression.GZIP : Compression.NONE,
            Files.newOutputStream(folder.resolve(name)))) {
      if (!name.endsWith(".parquet")) {
        file.write(ROWS.getBytes(UTF_8));
        return;
      }
      try (RowWriter parquet =
          new ParquetParts(Compression.NONE, List.of(Column.string("k")), new Configuration())
              .create(file, 1 << 20)) {
        for (int i = 0; i < 1000; i++) {
          parquet.accept(Row.of(List.of("1")));
        }
      }
    }
  }

  @Test
  void recordWithNoFateBlocks() {
    SourceFile file =
        SourceFile.of(
            new InputFile(Storage.local(folder), "t.csv", 9, "", new InputFile.Identity("")));
    FileSplit split =
        new FileSplit(
            0,
            0,
            new FileScan(file, 0, new RecordRange(0, 9, 1, true), null),
            0,
            Long.MAX_VALUE,
            9);
    SplitResult result =
        new SplitResult(
            0,
            new RangeRead(0, 9, 3, 3, true, null),
            1,
            0,
            1,
            0,
            false,
            null,
            new ContentHash(),
            new RecordsHash(),
            new FooterFindings(),
            Set.of(),
            List.of());

    assertThatThrownBy(() -> Coverage.oneForEach(List.of(split), List.of(result)))
        .hasMessageContaining("3 records but 2 outcomes");
  }

  @Test
  void wrongGuessAtAChunksStartIsRedone() throws IOException {
    String looksLikeRows = "8,inside\n".repeat(30_000);
    Files.writeString(
        folder.resolve("t.csv"),
        "k,v\n"
            + "1,a\n".repeat(300)
            + "2,\""
            + looksLikeRows
            + "\"\n"
            + "3,\"b\n\"\n".repeat(30_000));
    List<Integer> chunksOfEachJob = new ArrayList<>();

    Table table =
        Table.ingest(
            folder,
            "path: t.csv",
            Table.splitsOf(100_000),
            chunks -> {
              chunksOfEachJob.add(chunks.size());
              return chunks;
            });

    assertThat(chunksOfEachJob).containsExactly(6, 2);
    assertThat(table.rejected()).isEmpty();
    assertThat(table.rows())
        .hasSize(30_301)
        .contains("302: 2|" + looksLikeRows)
        .endsWith("90301: 3|b\n");
  }
}
