package tagjoin.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.common.message.ExitCode;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowWriter;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.formats.parquet.ParquetParts;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.Compression;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Stage;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Storage;

/** The proof of a Parquet output whose left table is read in place. */
class ParquetProofTest {
  private static final String JOB =
      "{tables: {l: {path: l.parquet}, r: {path: r.csv}}, from: l, joins: [{table: r, type: left,"
          + " on: k}], output: {path: out, format: parquet}}";
  private static final ColumnType INTEGER = new ColumnType(ColumnType.Kind.INTEGER, 64, 0);
  private static final List<Column> COLUMNS =
      List.of(
          Column.string("k"),
          new Column("a", INTEGER),
          new Column("b", INTEGER),
          Column.string("c"),
          Column.string("w"));
  private static final String LEFT = "1,5,6,x/2,7,0,y/3,8,9,z";
  private static final String JOINED = "1,5,6,x,p/2,7,0,y,q/3,8,9,z,";

  @TempDir Path folder;

  @BeforeEach
  void writeInputs() throws IOException {
    write(folder.resolve("l.parquet"), LEFT);
    Files.writeString(folder.resolve("r.csv"), "k,w\n1,p\n2,q\n");
  }

  private static void write(Path file, String rows) throws IOException {
    write(file, COLUMNS, rows);
  }

  private static void write(Path file, List<Column> columns, String rows) throws IOException {
    List<List<String>> all =
        Arrays.stream(rows.split("/"))
            .map(
                row ->
                    Arrays.stream(row.split(",", -1))
                        .map(cell -> cell.isEmpty() ? null : cell)
                        .toList())
            .toList();
    try (RowWriter out =
        new ParquetParts(
                Compression.NONE, columns.subList(0, all.get(0).size()), new Configuration(false))
            .create(Files.newOutputStream(file), 1 << 20)) {
      for (List<String> row : all) {
        out.accept(Row.of(row));
      }
    }
  }

  @Test
  void partIsRefusedUnlessEveryValueIsInItsRowAndColumn() throws IOException {
    try (ProofRig rig = new ProofRig(folder)) {
      rig.join(JOB);
      assertThat(rig.ingested().table("l").rows().inPlace()).hasSize(1);
      Path part = folder.resolve(rig.step(0).output().files().get(0).path());
      for (String wrong :
          List.of(
              JOINED.replace("5,6", "6,5"),
              JOINED.replace("7,0", "7,"),
              JOINED.replace("x,p", "y,p").replace("y,q", "x,q"),
              JOINED.replace("x,p", "x,q").replace("y,q", "y,p"))) {
        write(part, wrong);
        rig.isRefused().hasMessageContaining("checksum");
      }
      List<Column> retyped = new ArrayList<>(COLUMNS);
      retyped.set(1, new Column("a", new ColumnType(ColumnType.Kind.DECIMAL, 18, 1)));
      write(part, retyped, "1,0.5,6,x,p/2,0.7,0,y,q/3,0.8,9,z,");
      rig.isRefused().hasMessageContaining("its columns are wrong");
      write(part, JOINED);
      rig.passes();
    }
  }

  @Test
  void setAsideRowIsRefusedIfItLostAColumnThatPassedThrough() throws IOException {
    try (ProofRig rig = new ProofRig(folder)) {
      rig.join(JOB);
      Row narrow = Row.of(Arrays.asList("3", "8", "9", null));
      rig.setAside(
          0,
          rig.rewritten(
              rig.step(0).unmatchedLeft().files(),
              (row, out) -> out.accept(narrow.view(narrow.bytes(), 0, narrow.end(), row.origin()))),
          List.of(),
          List.of());

      rig.isRefused().hasMessageContaining("not the unmatched ones");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"join", "validate"})
  void fileThatChangesAfterIngestIsNamedAndNothingIsPublished(String stage) throws IOException {
    Progress meddler =
        new Progress() {
          @Override
          public void jobStarted(String name, String tasks) {
            try {
              if (name.startsWith(stage)) {
                write(folder.resolve("l.parquet"), LEFT.replace("x", "X"));
              }
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          }
        };
    JobSpec job = JobFile.of("job", JOB).toJob(Storage.local(folder), Map.of(), null);
    try (Engine engine = new Engine(new Configuration(), Map.of(), meddler)) {
      Outcome outcome =
          Pipeline.runUpTo(Stage.PUBLISH, job, RunSettings.DEFAULT.withoutHistory(), engine);

      assertThat(outcome.exit()).isEqualTo(ExitCode.UNFIT_DATA);
      assertThat(outcome.failure()).hasMessageContaining("l.parquet changed while it was read");
    }
    assertThat(folder.resolve("out")).doesNotExist();
  }
}
