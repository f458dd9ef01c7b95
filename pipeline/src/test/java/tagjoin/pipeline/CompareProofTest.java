package tagjoin.pipeline;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.plan.result.JoinResult.JoinedStep;
import tagjoin.plan.result.StoredPair;
import tagjoin.spec.Side;

/**
 * Validation refuses a join that gets a pair's status wrong, under the full proof and the short
 * one.
 */
class CompareProofTest {
  @TempDir Path folder;
  private ProofRig rig;

  @BeforeEach
  void open() throws IOException {
    rig = new ProofRig(folder);
  }

  @AfterEach
  void close() throws IOException {
    rig.close();
  }

  /** Key 1 is tolerated, 2 differs, 3 is only on the left, and all others are the same. */
  private void join(boolean shortProof) throws IOException {
    String same =
        IntStream.range(4, shortProof ? 12_000 : 6).mapToObj(k -> k + ",9\n").collect(joining());
    Files.writeString(folder.resolve("l.csv"), "k,v\n1,10\n2,20\n3,30\n" + same);
    Files.writeString(folder.resolve("r.csv"), "k,v\n1,11\n2,25\n" + same);
    String text =
        "{tables: {l: {path: l.csv}, r: {path: r.csv}}, from: l, joins: [{table: r, type: full, on: k, compare: [{left: v, within: 1}]}], output: {path: out, select: [k, _status], skip_same: %s}}"
            .formatted(shortProof);
    rig.join(text);
  }

  private void editPart(String right, String wrong) throws IOException {
    rig.editPart(text -> text.replace(right, wrong));
  }

  @ParameterizedTest
  @CsvSource({
    "false, '2,different', '2,same'",
    "false, '4,same', '4,different'",
    "false, '3,left_only', '3,right_only'",
    "true, '1,tolerated', '1,different'"
  })
  void wrongStatusIsRefused(boolean shortProof, String right, String wrong) throws IOException {
    join(shortProof);
    editPart(right, wrong);

    rig.isRefused().hasMessageContaining("checksum");
  }

  /** The output is made to agree, as it would if the join had taken the pair for the same. */
  @ParameterizedTest
  @CsvSource({
    "false, lost",
    "true, lost",
    "false, doubled",
    "true, doubled",
    "false, altered",
    "true, altered",
    "true, moved",
    "true, invented",
    "false, kept",
    "true, kept"
  })
  void differingPairThatIsLostDoubledOrAlteredIsRefused(boolean shortProof, String fate)
      throws IOException {
    join(shortProof);
    if (fate.equals("lost")) {
      editPart("2,different\n", shortProof ? "" : "2,same\n");
    }
    JoinedStep joined = rig.step(0);
    rig.setAside(
        0,
        joined.unmatchedLeft().files(),
        joined.unmatchedRight().files(),
        rig.rewritten(joined.pairs(), (pair, out) -> edit(pair, fate, out)));

    if (fate.equals("kept")) {
      rig.passes();
    } else {
      rig.isRefused().hasMessageContaining("not those that differ");
    }
  }

  private static void edit(Row pair, String fate, RowSink out) throws IOException {
    if (!StoredPair.row(pair, Side.LEFT, new Row()).values().get(0).equals("2")) {
      out.accept(pair);
      return;
    }
    if (fate.equals("invented")) {
      out.accept(
          StoredPair.of(
              Row.of(List.of("4", "9")), Row.of(List.of("5", "9")), new Bytes(), new Row()));
    }
    if (fate.equals("altered")) {
      pair.bytes()[pair.end() - 2]++;
    }
    for (int i = 0; i < (fate.equals("lost") ? 0 : fate.equals("doubled") ? 2 : 1); i++) {
      out.accept(
          new Row()
              .view(
                  pair.bytes(),
                  pair.start(),
                  pair.end(),
                  pair.origin() + (fate.equals("moved") ? 1 : 0)));
    }
  }
}
