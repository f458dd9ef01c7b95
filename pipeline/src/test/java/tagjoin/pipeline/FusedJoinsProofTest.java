package tagjoin.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.plan.result.JoinResult.JoinedStep;
import tagjoin.spec.Side;
import tagjoin.storage.StoredFile;

/**
 * Validation refuses a fault in any join of a pass, though only the last one's rows were written.
 */
class FusedJoinsProofTest {
  @TempDir Path folder;
  private ProofRig rig;

  @BeforeEach
  void join() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "k,v\n1,a\n2,b\n3,c\n");
    Files.writeString(folder.resolve("b.csv"), "k,n,w\n1,7,p\n2,7,q\n4,8,r\n5,6,s\n");
    Files.writeString(folder.resolve("c.csv"), "n,x\n7,y\n8,z\n");
    rig = new ProofRig(folder);
    rig.join(
        "{tables: {a: {path: a.csv}, b: {path: b.csv}, c: {path: c.csv}}, from: a, joins: [{table:"
            + " b, type: full, on: k}, {table: c, type: inner, on: n}], output: {path: out}}");
    assertThat(rig.step(0).pipelined()).isTrue();
  }

  @AfterEach
  void close() throws IOException {
    rig.close();
  }

  @Test
  void rightResultPasses() throws IOException {
    rig.passes();
  }

  @Test
  void partnersSwappedInTheFirstJoinAreRefused() throws IOException {
    rig.editPart(text -> text.replace("a,7,p", "a,7,q").replace("b,7,q", "b,7,p"));
    rig.isRefused().hasMessageContaining("wrongly paired");
  }

  @ParameterizedTest
  @CsvSource({"0, LEFT", "0, RIGHT", "1, LEFT"})
  void unmatchedRowsThatAreMissingAreRefusedAtTheirOwnJoin(int join, Side side) {
    JoinedStep done = rig.step(join);
    rig.setAside(
        join,
        side.pick(List.of(), done.unmatchedLeft().files()),
        side.pick(done.unmatchedRight().files(), List.of()),
        List.of());
    rig.isRefused().hasMessageContainingAll(join == 0 ? "'b'" : "'c'", "set aside");
  }

  @Test
  void unmatchedRowWithAnotherValueFromAnEarlierJoinIsRefused() throws IOException {
    List<StoredFile> edited =
        rig.rewritten(
            rig.step(1).unmatchedLeft().files(),
            (row, out) -> {
              row.bytes()[row.start()] ^= 1;
              out.accept(row);
            });
    rig.setAside(1, edited, rig.step(1).unmatchedRight().files(), List.of());
    rig.isRefused().hasMessageContaining("set aside");
  }
}
