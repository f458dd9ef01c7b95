package tagjoin.pipeline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.storage.StoredFile;

/** Validation refuses a join that loses, doubles, alters or publishes a row that must wait. */
class CarryProofTest {
  private static final String JOB =
      "{params: {day: 2026-01-01}, tables: {a: {path: a.csv}, b: {path: b.csv}}, from: a, joins:"
          + " [{table: b, type: left, on: k, carry: {for: %d days}}], output: {path:"
          + " 'out/${day}'}}";

  @TempDir Path folder;
  private ProofRig rig;

  @BeforeEach
  void write() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "k,v\n1,a\n2,b\n");
    Files.writeString(folder.resolve("b.csv"), "k,w\n1,p\n");
    rig = new ProofRig(folder);
  }

  @AfterEach
  void close() throws IOException {
    rig.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"lost", "doubled", "altered"})
  void spoiltOpenRowIsRefused(String how) throws IOException {
    rig.join(JOB.formatted(2));
    rig.passes();
    List<StoredFile> spoilt =
        rig.rewritten(
            rig.step(0).unmatchedLeft().files(),
            (row, out) -> {
              row.bytes()[row.end() - 2] = (byte) (how.equals("altered") ? 'x' : 'b');
              for (int i = 0; i < List.of("lost", "altered", "doubled").indexOf(how); i++) {
                out.accept(row);
              }
            });
    rig.setAside(0, spoilt, List.of(), List.of());

    rig.isRefused().hasMessageContaining("set aside");
  }

  @ParameterizedTest
  @CsvSource({
    "0, 2, wrote 2 rows where its tables give 1",
    "2, 0, wrote 1 row where its tables give 2"
  })
  void rowThatIsBothOpenAndPublishedOrNeitherIsRefused(int joined, int validated, String fault)
      throws IOException {
    rig.joinAs(JOB.formatted(joined), JOB.formatted(validated));

    rig.isRefused().hasMessageContaining(fault);
  }
}
