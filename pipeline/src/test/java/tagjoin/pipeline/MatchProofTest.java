package tagjoin.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.plan.result.JoinResult.RuleInput;

/** Spoils the result of a join by rules, and sees validation refuse it. */
class MatchProofTest {
  private static final String JOB =
      """
      tables:
        a: {path: l.csv, types: {n: integer, at: integer}}
        b: {path: r.csv, types: {n: integer, at: integer}}
      from: a
      joins:
        - table: b
          match:
            - {name: near, on: [ref, n], near: {left: at, within: 1}}
            - {name: sum, on: ref, sum: {left: n, many: right}}
      output: {path: out, select: [a.id, b.id, _rule]}
      """;

  private static final String UNSHARED = JOB.replace("[ref, n]", "[n, ref]");

  private ProofRig rig;
  private Path left;

  @BeforeEach
  void writeTables(@TempDir Path folder) throws IOException {
    left = folder.resolve("l.csv");
    Files.writeString(
        left,
        "id,ref,n,at/L1,p,1,0/L2,q,2,0/L3,twice,3,0/L4,twice,3,0/L5,far,4,0/L6,far,9,0/L7,parts,5,0/L8,odd,5,0"
            .replace('/', '\n'));
    Files.writeString(
        folder.resolve("r.csv"),
        "id,ref,n,at/R1,p,1,1/R2,q,2,0/R3,twice,3,0/R5,far,4,2/R6,parts,2,0/R7,parts,3,0/R8,odd,6,0"
            .replace('/', '\n'));
    rig = new ProofRig(folder);
  }

  @AfterEach
  void close() throws IOException {
    rig.close();
  }

  @Test
  void rightResultPasses() throws IOException {
    rig.join(JOB);
    rig.passes();
  }

  @Test
  void swappedPartnersAreFound() throws IOException {
    rig.join(JOB);
    rig.editPart(part -> part.replace("L1,R1", "L1,R2").replace("L2,R2", "L2,R1"));
    rig.isRefused().hasMessageContaining("wrongly paired");
  }

  @Test
  void wrongLabelIsFound() throws IOException {
    rig.join(JOB);
    rig.editPart(part -> part.replace("R1,near", "R1,sum"));
    rig.isRefused().hasMessageContaining("a row is altered");
  }

  @Test
  void rowDroppedFromASumIsFound() throws IOException {
    rig.join(JOB.replace("- {name: near, on: [ref, n], near: {left: at, within: 1}}", ""));
    rig.editPart(part -> part.replace("L7,R6,sum\n", ""));
    rig.isRefused().hasMessageContaining("where its tables give");
  }

  @Test
  void rulesShareAShuffleOnlyIfTheFirstKeyStartsWithTheSecond() throws IOException {
    rig.join(JOB);
    assertThat(rig.step(0).ruleInputs()).map(RuleInput::ruleCount).containsExactly(2);
    rig.join(UNSHARED);
    assertThat(rig.step(0).ruleInputs()).map(RuleInput::ruleCount).containsExactly(1, 1);
    rig.passes();
  }

  @Test
  void shuffleThatTheKeysDoNotAllowIsFound() throws IOException {
    rig.joinAs(JOB, UNSHARED);
    rig.isRefused().hasMessageContaining("rules shared a shuffle that their keys do not allow");
  }

  @Test
  void frequentKeyOfTheSecondRuleKeepsTheRulesApart() throws IOException {
    Files.writeString(left, "\nL9,often,1,0".repeat(100), StandardOpenOption.APPEND);
    rig.join(JOB);
    assertThat(rig.step(0).ruleInputs()).map(RuleInput::ruleCount).containsExactly(1, 1);
    rig.passes();
  }

  @ParameterizedTest
  @ValueSource(strings = {"within: 1}, ties: in-order}", "within: 2}}"})
  void ambiguousOrFarPairIsFoundWhereRulesShareAShuffle(String mistaken) throws IOException {
    rig.joinAs(JOB.replace("within: 1}}", mistaken), JOB);
    rig.isRefused().hasMessageContaining("not those that no rule matches");
  }

  @Test
  void solePairThatIsLeftToTheNextRuleIsFoundWhereTheyShareAShuffle() throws IOException {
    rig.joinAs(JOB.replace("within: 1}}", "within: 0}}"), JOB);
    rig.isRefused().hasMessageContaining("a row is altered");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          within: 1}}  | within: 1}, ties: in-order} | rule 'near' did not leave the rows
          within: 1}}  | within: 0}}                 | rule 'near' did not leave the rows
          within: 1}}  | within: 2}}                 | rule 'near' did not leave the rows
          many: right} | many: right, within: 1}     | not those that no rule matches
          many: right} | many: left}                 | not those that no rule matches
          """)
  void joinThatTakesAnAmbiguousPairOrMissesASoleOneIsFound(
      String setting, String mistaken, String fault) throws IOException {
    rig.joinAs(UNSHARED.replace(setting, mistaken), UNSHARED);
    rig.isRefused().hasMessageContaining(fault);
  }
}
