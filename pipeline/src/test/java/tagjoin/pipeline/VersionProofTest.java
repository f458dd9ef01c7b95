package tagjoin.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Row;
import tagjoin.plan.result.DroppedRow;

/** Validation refuses a {@code unique} or an {@code as_of} that took the wrong version. */
class VersionProofTest {
  private static final String FROM_SINCE = job("from: since");

  @TempDir Path folder;
  private ProofRig rig;

  @BeforeEach
  void open() throws IOException {
    Files.writeString(
        folder.resolve("l.csv"), "id,at,sent\n1,5,1\n1,15,2\n2,12,1\n2,12,1\n3,25,1\n4,1,1\n");
    Files.writeString(folder.resolve("r.csv"), "since,w\n10,ten\n20,twenty\n30,thirty\n");
    rig = new ProofRig(folder);
  }

  @AfterEach
  void close() throws IOException {
    rig.close();
  }

  private static String job(String asOf) {
    return "{tables: {l: {path: l.csv, types: {at: integer, sent: integer}, unique: {by: id, latest: sent}}, r: {path: r.csv, types: {since: integer}}}, from: l, joins: [{table: r, type: left, as_of: {left: at, %s}}], output: {path: out, select: [id, w]}}"
        .formatted(asOf);
  }

  private ProofRig withUnique(BiConsumer<List<Row>, List<Row>> edit) throws IOException {
    rig.join(FROM_SINCE);
    rig.editUnique(edit);
    return rig;
  }

  private static int indexOf(List<Row> rows, Predicate<Row> wanted) {
    return IntStream.range(0, rows.size())
        .filter(i -> wanted.test(rows.get(i)))
        .findFirst()
        .orElseThrow();
  }

  private static int indexOfKey(List<Row> rows, String key) {
    return indexOf(rows, row -> row.values().get(0).equals(key));
  }

  private static Row dropped(Row row, boolean duplicate, long keptAt) {
    return DroppedRow.of(row, duplicate, keptAt, new Bytes(), new Row());
  }

  @Test
  void rowsThatAreOnlyStoredAnewPass() throws IOException {
    withUnique((kept, dropped) -> {}).passes();
  }

  @Test
  void olderRowThatIsKeptIsRefused() throws IOException {
    withUnique(
            (kept, dropped) -> {
              int loser = indexOf(dropped, row -> !DroppedRow.isDuplicate(row));
              Row older = DroppedRow.row(dropped.get(loser), new Row());
              Row newer = kept.set(indexOfKey(kept, "1"), older);
              dropped.set(loser, dropped(newer, false, older.origin()));
            })
        .isRefused()
        .hasMessageContaining("a row that it kept is not the latest");
  }

  @Test
  void keyThatIsKeptTwiceIsRefused() throws IOException {
    withUnique((kept, dropped) -> kept.add(DroppedRow.row(dropped.remove(0), new Row())))
        .isRefused()
        .hasMessageContaining("kept twice");
  }

  @Test
  void rowThatIsLostIsRefused() throws IOException {
    withUnique((kept, dropped) -> dropped.remove(0))
        .isRefused()
        .hasMessageContaining("do not add up");
  }

  @Test
  void onlyRowOfAKeyThatIsDroppedIsRefused() throws IOException {
    withUnique(
            (kept, dropped) -> dropped.add(dropped(kept.remove(indexOfKey(kept, "3")), false, 0)))
        .isRefused()
        .hasMessageContaining("none with its key is kept");
  }

  @Test
  void wrongReasonIsRefused() throws IOException {
    withUnique(
            (kept, dropped) ->
                dropped.replaceAll(
                    row -> dropped(DroppedRow.row(row, new Row()), true, DroppedRow.keptAt(row))))
        .isRefused()
        .hasMessageContaining("wrong reason");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"3,twenty | 3,ten", "3,twenty | 3,thirty", "4, | 4,ten", "1,ten | 1,"})
  void neighbouringVersionIsRefused(String right, String wrong) throws IOException {
    rig.join(FROM_SINCE);
    rig.editPart(
        part -> {
          assertThat(part.lines()).contains(right);
          return part.replace(right + "\n", wrong + "\n");
        });

    rig.isRefused().hasMessageContaining("wrongly paired");
  }

  @Test
  void joinThatEndsItsRowsTooSoonIsRefused() throws IOException {
    rig.joinAs(job("from: since, within: 4"), FROM_SINCE);

    rig.isRefused().hasMessageContaining("Validation failed for the join");
  }

  @Test
  void joinThatWritesBothOfTwoRowsThatHoldIsRefused() throws IOException {
    Files.writeString(folder.resolve("r.csv"), "since,w\n10,ten\n10,again\n");
    rig.joinAs(job("from: since}, checks: {cardinality: many-to-many"), FROM_SINCE);

    rig.isRefused().hasMessageContaining("two right rows are valid at one left row's time");
  }
}
