package tagjoin.pipeline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.data.row.Row;
import tagjoin.plan.result.IngestedTable;
import tagjoin.plan.result.StoredRows;
import tagjoin.storage.StoredFile;

/** Validation refuses a join whose result is wrong, even if every file is as its manifest says. */
class ProofTest {
  @TempDir Path folder;
  private ProofRig rig;

  @BeforeEach
  void open() throws IOException {
    rig = new ProofRig(folder);
    join("");
  }

  private void join(String output) throws IOException {
    Files.writeString(folder.resolve("l.csv"), "k,v\n1,a\n1,b\n2,c\n3,d\n4,e\nragged\n");
    Files.writeString(folder.resolve("r.csv"), "k,w\n1,p\n1,q\n2,r\n5,s\n");
    String text =
        "{tables: {l: {path: l.csv, keep: all, checks: {max_rejected: 1}}, r: {path: r.csv, keep: all}}, from: l, joins: [{table: r, type: full, on: k, strategy: bucketed}], output: {path: out, %s}}"
            .formatted(output);
    rig.join(text);
  }

  @AfterEach
  void close() throws IOException {
    rig.close();
  }

  @Test
  void rowsInAnotherOrderPass() throws IOException {
    rig.editPart(text -> text.replace("2,c,r\n", "") + "2,c,r\n");

    rig.passes();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a row dropped                   | 2,c,r/  | ''          | wrote 7 rows where its tables give 8
          a row doubled                   | 2,c,r/  | 2,c,r/2,c,r/| wrote 9 rows where its tables give 8
          a value altered                 | 2,c,r/  | 2,c,R/      | checksum
          a value moved to the next field | 3,d,/   | 3,,d/       | checksum
          one pair twice, another never   | 1,a,p/  | 1,a,q/      | checksum
          a merged key left empty         | 5,,s/   | ,,s/        | checksum
          a row cut short                 | 2,c,r/  | 2,c/        | cannot be read back
          the header lost                 | k,v,w/  | ''          | cannot be read back
          """)
  void damagedPartIsRefused(String name, String right, String wrong, String message)
      throws IOException {
    rig.editPart(text -> text.replace(right.replace('/', '\n'), wrong.replace('/', '\n')));

    rig.isRefused().hasMessageContaining(message);
  }

  @Test
  void partnersSwappedBetweenKeysAreRefusedThoughEveryColumnHasTheRightValues() throws IOException {
    rig.editPart(text -> text.replace("1,a,p", "1,a,r").replace("2,c,r", "2,c,p"));

    rig.isRefused().hasMessageContaining("wrongly paired");
  }

  @Test
  void setAsideRowsThatAreMissingOrMatchedAreRefused() {
    for (List<StoredFile> wrong :
        List.of(List.<StoredFile>of(), rig.ingested().table("l").rows().files())) {
      rig.setAside(0, wrong, rig.step(0).unmatchedRight().files(), List.of());
      rig.isRefused().hasMessageContaining("set aside");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void sequenceFileThatIsCutOrFlippedIsRefused(boolean cut) throws IOException {
    Path rows = folder.resolve(rig.ingested().table("l").rows().files().get(0).path());
    byte[] bytes = Files.readAllBytes(rows);
    bytes[bytes.length - 2] ^= 1;
    Files.write(rows, Arrays.copyOf(bytes, cut ? 100 : bytes.length));

    rig.isRefused().hasMessageContaining(".seq has been damaged since it was written");
  }

  @Test
  void failedTasksOwnCauseReachesTheCaller() throws IOException {
    Files.delete(folder.resolve(rig.ingested().table("l").rows().files().get(0).path()));

    rig.isRefused().hasMessageMatching(".*table-0/rows/part-.*seq does not exist");
  }

  @Test
  void cellsThatChangedSidesAreRefused() throws IOException {
    join("select: [v, w]");
    rig.editPart(text -> text.replace("c,r\n", "r,c\n"));

    rig.isRefused().hasMessageContaining("checksum");
  }

  /** Stores the rows of {@code files} again, each as {@code edit} changes its values and origin. */
  private List<StoredFile> rewritten(
      List<StoredFile> files, BiFunction<List<String>, Long, Row> edit) throws IOException {
    return rig.rewritten(files, (row, out) -> out.accept(edit.apply(row.values(), row.origin())));
  }

  private static Row row(long origin, String... values) {
    Row row = Row.of(List.of(values));
    return row.view(row.bytes(), row.start(), row.end(), origin);
  }

  @ParameterizedTest
  @CsvSource({"'', 0, false", "x, 0, true", "'', 1, true"})
  void unmatchedRowWithAnotherValueOrLineIsRefusedThoughTheOutputLeavesItOut(
      String suffix, int lines, boolean refused) throws IOException {
    join("select: [k, w]");
    List<StoredFile> edited =
        rewritten(
            rig.step(0).unmatchedLeft().files(),
            (values, origin) -> row(origin + lines, values.get(0), values.get(1) + suffix));
    rig.setAside(0, edited, rig.step(0).unmatchedRight().files(), List.of());

    if (refused) {
      rig.isRefused().hasMessageContaining("set aside");
    } else {
      rig.passes();
    }
  }

  @Test
  void rejectedRowWithAnotherTextIsRefused() throws IOException {
    IngestedTable l = rig.ingested().table("l");
    StoredRows edited =
        new StoredRows(
            1,
            rewritten(
                l.rejected().files(), (values, origin) -> row(origin, values.get(0), "other")));
    rig.ingested()
        .tables()
        .put(
            "l",
            new IngestedTable(
                l.columns(),
                l.read(),
                l.filteredTable(),
                edited,
                l.rejectedLines(),
                l.rejectedChecksum(),
                0,
                0,
                l.causes(),
                l.typeMismatches(),
                l.forms(),
                l.inputs(),
                l.skippedFiles(),
                l.checks()));

    rig.isRefused().hasMessageContaining("rejected rows are not those");
  }
}
