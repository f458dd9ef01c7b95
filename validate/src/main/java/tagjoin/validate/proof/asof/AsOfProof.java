package tagjoin.validate.proof.asof;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.data.key.KeyReader;
import tagjoin.data.row.Origins;
import tagjoin.plan.JoinStep;
import tagjoin.plan.asof.AsOfPlan;
import tagjoin.plan.asof.Overlap;
import tagjoin.plan.compare.RepeatedKey;
import tagjoin.plan.result.FilteredTable;
import tagjoin.runtime.sort.KeySorter;
import tagjoin.runtime.task.RowFile;
import tagjoin.runtime.task.Task;
import tagjoin.spec.Cardinality;
import tagjoin.spec.Side;
import tagjoin.spec.Yaml;
import tagjoin.storage.StoredFile;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.findings.KeyCount;
import tagjoin.validate.proof.Audit;
import tagjoin.validate.proof.JoinProof;
import tagjoin.validate.proof.KeyAudit;
import tagjoin.validate.proof.ValidateSettings;

/** Proves an as-of join by counting rows for each key and time, and sweeping along each key. */
public record AsOfProof(JoinStep step, AsOfPlan plan) implements JoinProof {
  @Override
  public int suffixBytes(Side side) {
    return TimeSuffix.bytes(side);
  }

  /** A small right side gives {@link IntervalBounds}. */
  @Override
  public List<StoredFile> filesForMapTasks(FilteredTable right, long memory) {
    boolean small =
        right.all() <= IntervalBounds.MOST_ROWS
            && right.rows().unpackedBytes() + right.filtered().unpackedBytes() <= memory;
    return small
        ? Stream.concat(right.rows().files().stream(), right.filtered().files().stream()).toList()
        : List.of();
  }

  @Override
  public Function<Side, KeyReader.@Nullable Suffix> suffixes(ValidateSettings settings, Task task)
      throws IOException {
    IntervalBounds bounds = settings.rightFiles().isEmpty() ? null : readBounds(settings, task);
    return side -> new TimeSuffix(plan, side, bounds);
  }

  private IntervalBounds readBounds(ValidateSettings settings, Task task) throws IOException {
    KeySorter sorter =
        new KeySorter(task.scratch(), settings.resources().rowMemory(), task::heartbeat);
    for (RowFile file : settings.rightFiles()) {
      task.readBlocks(file, IntervalBounds.boundsTo(sorter, step.right(), plan));
    }
    IntervalBounds bounds = new IntervalBounds();
    sorter.drainTo(bounds);
    return bounds;
  }

  @Override
  public Audit audit(KeyAudit byKey, ValidateSettings settings, Findings findings, Task task) {
    return new AsOfAudit(
        step,
        plan,
        findings,
        byKey,
        task.scratch(),
        settings.resources().rowMemory(),
        task::heartbeat);
  }

  @Override
  public Optional<String> brokenRule(Findings findings) {
    return step.spec().allowsOverlaps() || findings.side(Side.RIGHT).repeatedKeyCount() == 0
        ? Optional.empty()
        : Optional.of("it continued although two right rows are valid at one left row's time");
  }

  /** Warns of an overlap that no left row meets tonight. */
  @Override
  public Stream<Message> warnings(Findings findings, Origins origins) {
    IntervalFindings.Example example = IntervalFindings.in(findings).example();
    return example == null || step.spec().allowsOverlaps()
        ? Stream.of()
        : Stream.of(
            Message.of(
                "'%s' has %s, such as %s. No row of '%s' falls in an overlap now, but a run in"
                    + " which one does will be blocked. %s",
                step.right().name(),
                Phrases.count(IntervalFindings.in(findings).overlaps(), "overlap"),
                Overlap.rows(origins, example.first(), example.second(), example.key()),
                step.left().name(),
                example.how().fix(step.spec())));
  }

  /** If each version ends just short of the next, its end is probably inclusive. */
  @Override
  public Stream<Message> advice(Findings findings) {
    IntervalFindings intervals = IntervalFindings.in(findings);
    String end = plan.spec().before();
    return end == null || intervals.gapsOfOne() == 0 || intervals.seamless() > 0
        ? Stream.of()
        : Stream.of(
            Message.of(
                "After %s of %s comes a gap of exactly one %s, in which no row is valid. If the end"
                    + " is inclusive, write through: %s in place of 'before'.",
                Phrases.count(intervals.gapsOfOne(), "row"),
                step.right().name(),
                plan.right().encoder().isOfMoments() ? "day" : "step",
                Yaml.scalar(end)));
  }

  /** Says that one right row is valid at the times of two left rows. */
  @Override
  public Optional<Message> explainRepeat(Cardinality declared, KeyCount repeat, Origins origins) {
    Message leftRows = Overlap.rows(origins, repeat.first(), repeat.second(), repeat.key());
    return Optional.of(
        step.compare() != null
            ? RepeatedKey.explainSharedVersion(step.spec(), step.right().name(), leftRows)
            : Message.of(
                "%s: With cardinality: %s, a row of '%s' may match only one row of '%s', but one"
                    + " matches %s. Remove one, or change the cardinality.",
                step.spec().place(), declared, step.right().name(), step.left().name(), leftRows));
  }

  @Override
  public String whatMustAgree() {
    return "the keys and the times";
  }
}
