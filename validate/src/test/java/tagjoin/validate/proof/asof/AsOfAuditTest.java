package tagjoin.validate.proof.asof;

import static org.assertj.core.api.Assertions.assertThat;
import static tagjoin.validate.Fixtures.block;
import static tagjoin.validate.Fixtures.join;
import static tagjoin.validate.Fixtures.line;
import static tagjoin.validate.Fixtures.row;
import static tagjoin.validate.Fixtures.rows;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.KeyReader;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowTraits;
import tagjoin.plan.JoinInput;
import tagjoin.plan.JoinKind;
import tagjoin.plan.JoinStep;
import tagjoin.plan.asof.AsOfPlan;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.RowSum;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.AggregateBlock;
import tagjoin.validate.proof.KeyAggregate;
import tagjoin.validate.proof.SideProjectionHasher;
import tagjoin.validate.proof.ValidationInput;
import tagjoin.validate.proof.ValidationInput.Kind;
import tagjoin.validate.proof.equi.BucketAudit;
import tagjoin.validate.proof.output.ReadBack;

class AsOfAuditTest {

  private static final JoinStep STEP =
      join(
          "on: k, as_of: {left: at, from: since, before: until}",
          "k,at integer",
          "k,since integer,until integer");

  @TempDir Path scratch;
  private final Findings findings = new Findings();
  private final Map<String, Reason> receipts = new HashMap<>();

  /** Audits one bucket, in which the join has set aside the rows at the given positions. */
  private void audit(
      List<Row> left, List<Row> right, List<Integer> leftAside, List<Integer> rightAside)
      throws IOException {
    AsOfPlan plan = ((JoinKind.AsOfJoin) STEP.kind()).plan();
    BucketAudit byKey =
        new BucketAudit(
            STEP,
            RowTraits.ANY,
            findings,
            (side, row, reason, candidates) -> receipts.put(line(row), reason),
            scratch,
            1 << 20);
    AsOfAudit audit = new AsOfAudit(STEP, plan, findings, byKey, scratch, 1 << 20, () -> {});
    for (Side side : List.of(Side.RIGHT, Side.LEFT)) {
      JoinInput input = STEP.input(side);
      KeyReader keys = new KeyReader(input.key(), input.width(), new TimeSuffix(plan, side, null));
      SideProjectionHasher hasher =
          SideProjectionHasher.of(STEP, side, RowTraits.ANY, new Configuration(false));
      Bytes aggregates = new Bytes();
      for (Row row : side.pick(left, right)) {
        assertThat(keys.read(row)).isEqualTo(KeyReader.Status.PRESENT);
        AggregateBlock.add(
            aggregates,
            keys.key(),
            hasher.toAggregate(row, hasher.ofProjection(row), new KeyAggregate()));
      }
      audit.accept(ValidationInput.tag(Kind.INPUT, side), aggregates);
    }
    audit.accept(
        ValidationInput.tag(Kind.SET_ASIDE, Side.RIGHT),
        block(rightAside.stream().map(right::get).toList()));
    audit.accept(
        ValidationInput.tag(Kind.SET_ASIDE, Side.LEFT),
        block(leftAside.stream().map(left::get).toList()));
    audit.endBucket();
  }

  private void assertPredicts(String... output) {
    RowSum expected = new RowSum();
    rows(output).forEach(new ReadBack(STEP, expected)::accept);
    assertThat(findings.predicted()).usingRecursiveComparison().isEqualTo(expected);
  }

  @Test
  void intervalIncludesItsStartAndExcludesItsEnd() throws IOException {
    audit(
        rows("x,9", "x,10", "x,19", "x,20", "x,30"),
        rows("x,10,20", "x,20,30", "x,40,50"),
        List.of(0, 4),
        List.of(2));

    assertPredicts("x,10,10,20", "x,19,10,20", "x,20,20,30");
    assertThat(receipts)
        .isEqualTo(
            Map.of("x,9", Reason.TOO_EARLY, "x,30", Reason.EXPIRED, "x,40,50", Reason.UNUSED));
    assertThat(findings.setAside().isSameAs(findings.unmatched())).isTrue();
  }

  @Test
  void keyThatOneSideLacksIsSearchedForNearMisses() throws IOException {
    audit(rows("AB,15", "zz,15"), rows("ab,10,20"), List.of(0, 1), List.of(0));

    assertPredicts();
    assertThat(receipts)
        .isEqualTo(
            Map.of(
                "AB,15",
                Reason.LETTER_CASE,
                "zz,15",
                Reason.ABSENT,
                "ab,10,20",
                Reason.LETTER_CASE));
    assertThat(findings.setAside().isSameAs(findings.unmatched())).isTrue();
  }

  @Test
  void rowInAnOverlapMatchesBothIntervals() throws IOException {
    audit(rows("x,17"), rows("x,10,20", "x,15,30"), List.of(), List.of());

    assertPredicts("x,17,10,20", "x,17,15,30");
    assertThat(IntervalFindings.in(findings).overlaps()).isEqualTo(1);
    assertThat(findings.side(Side.RIGHT).repeatedKeyCount()).isEqualTo(1);
  }

  @Test
  void matchedRowSetAsideInPlaceOfAnUnmatchedOneIsFoundOut() throws IOException {
    audit(rows("x,9", "x,10"), rows("x,10,20"), List.of(1), List.of());

    assertThat(findings.setAside().rows()).isEqualTo(findings.unmatched().rows());
    assertThat(findings.setAside().isSameAs(findings.unmatched())).isFalse();
  }
}
