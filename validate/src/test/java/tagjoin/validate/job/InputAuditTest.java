package tagjoin.validate.job;

import static org.assertj.core.api.Assertions.assertThat;
import static tagjoin.validate.Fixtures.block;
import static tagjoin.validate.Fixtures.join;
import static tagjoin.validate.Fixtures.line;
import static tagjoin.validate.Fixtures.row;
import static tagjoin.validate.Fixtures.rows;
import static tagjoin.validate.Fixtures.settings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.common.json.Json;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.formats.block.BlockWriter;
import tagjoin.plan.JoinStep;
import tagjoin.runtime.shuffle.TaggedKey;
import tagjoin.runtime.task.LocalTasks;
import tagjoin.runtime.task.RowFile;
import tagjoin.runtime.task.Task;
import tagjoin.spec.Side;
import tagjoin.storage.Attempt;
import tagjoin.storage.ChecksummedFiles;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.AggregateBlock;
import tagjoin.validate.proof.ValidationInput;
import tagjoin.validate.proof.ValidationInput.Kind;

class InputAuditTest {

  private static final JoinStep LEFT_JOIN = join("on: k, type: left");

  @TempDir Path work;
  private final List<String> shuffled = new ArrayList<>();
  private final Map<Integer, Set<Integer>> bucketsByTag = new HashMap<>();
  private int files;

  private Findings audit(ValidationInput... inputs) throws IOException {
    Task task = LocalTasks.mapTask(new Attempt(Storage.local(work), "validate"));
    InputAudit audit = new InputAudit(task, settings(LEFT_JOIN, 1 << 20), this::receive);
    for (ValidationInput input : inputs) {
      audit.accept(input);
    }
    audit.finish();
    return audit.findings();
  }

  private void receive(TaggedKey tagged, Bytes block) throws IOException {
    int tag = tagged.tag();
    Side side = ValidationInput.sideOf(tag);
    bucketsByTag.computeIfAbsent(tag, unseen -> new HashSet<>()).add(tagged.partition());
    if (ValidationInput.isAggregate(tag)) {
      String kind = ValidationInput.isFiltered(tag) ? " filtered " : " input ";
      new AggregateBlock()
          .read(block, (key, rows) -> shuffled.add(side + kind + line(key) + ": " + rows.rows()));
    } else {
      Block.rowsTo(row -> shuffled.add(side + " set aside " + line(row))).accept(block);
    }
  }

  private ValidationInput stored(Kind kind, Side side, String... lines) throws IOException {
    Attempt earlier = new Attempt(Storage.local(work), "earlier");
    Configuration conf = new Configuration();
    ChecksummedFiles made = earlier.files(conf);
    try (BlockWriter writer = new BlockWriter(made, "rows" + files++, conf)) {
      for (Row row : rows(lines)) {
        writer.accept(row);
      }
    }
    StoredFile file = made.made().get(0);
    return new ValidationInput(
        0, kind, side, new RowFile(file.in(earlier.work()), file.bytes()), side.pick("l", "r"));
  }

  private ValidationInput output(String csv) throws IOException {
    Path part = Files.writeString(work.resolve("part" + files++ + ".csv"), csv);
    return new ValidationInput(
        0, Kind.OUTPUT, Side.LEFT, new RowFile(Storage.local(part), Files.size(part)));
  }

  @Test
  void eachKindOfFileIsShuffledUnderItsOwnTag() throws IOException {
    audit(
        stored(Kind.INPUT, Side.LEFT, "x,1", "y,2"),
        stored(Kind.INPUT, Side.LEFT, "x,3"),
        stored(Kind.FILTERED, Side.LEFT, "x,4"),
        stored(Kind.INPUT, Side.RIGHT, "x,5"),
        stored(Kind.SET_ASIDE, Side.LEFT, "y,2"));

    assertThat(shuffled)
        .containsExactlyInAnyOrder(
            "left input x: 2",
            "left input y: 1",
            "left filtered x: 1",
            "right input x: 1",
            "left set aside y,2");
  }

  @Test
  void setAsideRowsGoToTheBucketsOfTheirKeys() throws IOException {
    String[] lines = {"ada,1", "bob,2"};

    audit(stored(Kind.INPUT, Side.LEFT, lines), stored(Kind.SET_ASIDE, Side.LEFT, lines));

    assertThat(bucketsByTag.get(ValidationInput.tag(Kind.SET_ASIDE, Side.LEFT)))
        .isNotEmpty()
        .isEqualTo(bucketsByTag.get(ValidationInput.tag(Kind.INPUT, Side.LEFT)));
  }

  @Test
  void filteredRowWithoutAKeyIsNotUnmatched() throws IOException {
    Findings findings = audit(stored(Kind.FILTERED, Side.LEFT, ",1"));

    assertThat(Json.write(findings)).isEqualTo(Json.write(new Findings()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "x,1,;y,2,|true",
        "y,2,;x,1,|true",
        "x,2,;y,1,|false",
        "x,,1;y,2,|false",
        "x,1,|false",
        "x,1,;y,2,;y,2,|false"
      })
  void outputReadsBackAsPredictedOnlyIfItHasTheRightRows(String lines, boolean right)
      throws IOException {
    Findings findings =
        audit(
            stored(Kind.SET_ASIDE, Side.LEFT, "x,1", "y,2"),
            output("k,a,b\n" + lines.replace(';', '\n') + "\n"));

    assertThat(findings.written().isSameAs(findings.predicted())).isEqualTo(right);
  }

  @Test
  void rejectedRowsAreCopiedToTheirReceipt() throws IOException {
    audit(stored(Kind.REJECTED, Side.RIGHT, "too_few_fields,x", "too_few_fields,y"));

    try (Stream<Path> all = Files.walk(work.resolve("validate"))) {
      List<Path> parts = all.filter(path -> path.toString().endsWith(".txt")).toList();
      assertThat(parts).hasSize(1);
      assertThat(parts.get(0).getParent()).endsWithRaw(Path.of("_rejected", "r"));
      assertThat(Files.readAllLines(parts.get(0)))
          .containsExactly(
              "_file,_line,_reason,_text",
              "in.csv,2,too_few_fields,x",
              "in.csv,3,too_few_fields,y");
    }
    assertThat(shuffled).isEmpty();
  }
}
