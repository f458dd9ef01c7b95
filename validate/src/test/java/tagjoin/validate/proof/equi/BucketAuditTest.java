package tagjoin.validate.proof.equi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowTraits;
import tagjoin.data.type.Column;
import tagjoin.plan.JoinPlanner;
import tagjoin.plan.JoinStep;
import tagjoin.spec.Side;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Storage;
import tagjoin.validate.checksum.Checksum;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.findings.SideFindings;
import tagjoin.validate.proof.AggregateBlock;
import tagjoin.validate.proof.KeyAggregate;
import tagjoin.validate.proof.ValidationInput;
import tagjoin.validate.proof.ValidationInput.Kind;

class BucketAuditTest {
  @TempDir Path scratch;
  private final Findings findings = new Findings();
  private final Map<String, Reason> labels = new HashMap<>();
  private boolean usedTheDisk;

  /** Each row is only its key. {@code setAside} are the left rows that the join calls unmatched. */
  private void audit(long memory, List<String> left, List<String> right, List<String> setAside)
      throws IOException {
    String text =
        "{tables: {l: {path: l}, r: {path: r}}, from: l, joins: [{table: r, on: k}], output: {path:"
            + " out}}";
    JoinStep step =
        JoinPlanner.plan(
                JobFile.of("job", text).toJob(Storage.local(scratch), Map.of(), null),
                table -> List.of(Column.string("k")))
            .get(0);
    BucketAudit audit =
        new BucketAudit(
            step,
            RowTraits.ANY,
            findings,
            (side, row, reason, candidates) -> labels.put(row.values().get(0), reason),
            scratch,
            memory);
    for (Side side : List.of(Side.RIGHT, Side.LEFT)) {
      for (String key : side.pick(left, right)) {
        Row row = Row.of(List.of(key));
        long hash = Checksum.of(side, row);
        Bytes block = new Bytes();
        AggregateBlock.add(
            block, row, new KeyAggregate().ofOneRow(hash, Checksum.placed(hash, 0), 0));
        audit.accept(ValidationInput.tag(Kind.INPUT, side), block);
      }
    }
    Bytes rows = new Bytes();
    setAside.forEach(key -> Block.add(rows, Row.of(List.of(key))));
    audit.accept(ValidationInput.tag(Kind.SET_ASIDE, Side.LEFT), rows);
    usedTheDisk = scratch.toFile().list().length > 0;
    audit.endBucket();
  }

  @Test
  void countsPairsAndGivesEachUnmatchedRowItsNearestReason() throws IOException {
    List<String> unmatched = List.of("AB", "a-b", "07", "zz");

    audit(
        1 << 20,
        Stream.concat(unmatched.stream(), Stream.of("ab", "ab", "7")).toList(),
        List.of("ab", "ab", "ab", "7"),
        unmatched);

    assertThat(labels)
        .isEqualTo(
            Map.of(
                "AB",
                Reason.LETTER_CASE,
                "a-b",
                Reason.SPELLING,
                "07",
                Reason.NUMBER_FORMAT,
                "zz",
                Reason.ABSENT));
    assertThat(findings.predicted().rows()).isEqualTo(2 * 3 + 1);
    assertThat(findings.setAside().isSameAs(findings.unmatched())).isTrue();
  }

  @Test
  void matchedRowInPlaceOfAnUnmatchedOneIsFoundOut() throws IOException {
    audit(1 << 20, List.of("1", "2"), List.of("1"), List.of("1"));

    assertThat(findings.setAside().rows()).isEqualTo(findings.unmatched().rows());
    assertThat(findings.setAside().isSameAs(findings.unmatched())).isFalse();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void oversizedGroupIsCountedExactlyAndCostsNoOtherKeyItsReasonWhateverTheMemory(boolean fits)
      throws IOException {
    List<String> group =
        IntStream.range(0, 5000)
            .mapToObj(i -> "x" + Integer.toBinaryString(i).replace('0', '.').replace('1', '-'))
            .toList();
    List<String> unmatched = Stream.concat(Stream.of("AB"), group.stream().skip(1000)).toList();

    audit(
        fits ? 1 << 24 : 40_000,
        Stream.concat(Stream.of("AB", "ab"), group.stream()).toList(),
        Stream.concat(Stream.of("ab"), group.stream().limit(1000)).toList(),
        unmatched);

    SideFindings left = findings.side(Side.LEFT);
    assertThat(usedTheDisk).isEqualTo(!fits);
    assertThat(left.reasons()).isEqualTo(Map.of(Reason.LETTER_CASE, 1L, Reason.ABSENT, 4000L));
    assertThat(List.of(left.matched(), left.notSearched(), findings.predicted().rows()))
        .containsExactly(1001L, 4000L, 1001L);
    assertThat(labels).hasSize(4001).containsEntry("AB", Reason.LETTER_CASE);
    assertThat(findings.setAside().isSameAs(findings.unmatched())).isTrue();
    assertThat(scratch).isEmptyDirectory();
  }
}
