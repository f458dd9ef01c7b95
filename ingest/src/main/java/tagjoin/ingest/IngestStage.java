package tagjoin.ingest;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.ingest.open.OpenRows;
import tagjoin.ingest.open.OpenRowsJob;
import tagjoin.ingest.scan.Coverage;
import tagjoin.ingest.scan.FileScan;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.plan.result.IngestResult;
import tagjoin.runtime.Engine;
import tagjoin.runtime.MapReduceJob;
import tagjoin.runtime.Splits;
import tagjoin.runtime.task.JobResult;
import tagjoin.storage.Attempt;

/**
 * The first stage: a map-only job that turns every table's files into SequenceFiles.
 *
 * <ol>
 *   <li>{@link IngestPlan} cuts the sniffed files into splits.
 *   <li>{@link IngestMapper} reads each split, and writes its rows and its rejected records.
 *   <li>The driver checks that no input changed meanwhile, and {@link Coverage} checks that the
 *       splits of each file cover it exactly.
 *   <li>If they do not, the job runs once more, with each such file as a single split.
 *   <li>{@link IngestResults} adds up the counts and checks the footers.
 *   <li>Under {@code carry}, {@link OpenRowsJob} adds the open rows of the night before.
 * </ol>
 */
public final class IngestStage {
  private final SniffedInputs sniffed;
  private final Engine engine;
  private final Attempt attempt;
  private final UnaryOperator<List<FileSplit>> handOut;

  /** {@code handOut} gives the splits that the tasks get. Only tests change them. */
  IngestStage(
      SniffedInputs sniffed,
      Engine engine,
      Attempt attempt,
      UnaryOperator<List<FileSplit>> handOut) {
    this.sniffed = sniffed;
    this.engine = engine;
    this.attempt = attempt;
    this.handOut = handOut;
  }

  public static IngestResult run(SniffedInputs sniffed, Engine engine, Attempt attempt)
      throws IOException {
    return new IngestStage(sniffed, engine, attempt, UnaryOperator.identity()).run();
  }

  /**
   * A task that starts in the middle of a file may guess wrongly whether that is inside quotes.
   * Such a file is then read from its start.
   */
  IngestResult run() throws IOException {
    IngestResults results = read("ingest", Set.of());
    List<FileSplit> uncovered = results.uncovered();
    if (uncovered.stream().anyMatch(first -> !first.isLast())) {
      String files = Phrases.some(uncovered.stream().map(first -> first.source().name()).toList());
      String why = "the rows of " + files + " cannot be split reliably between tasks";
      engine.progress().say("ingest: " + why + ", so one task reads each file");
      results.delete(engine.conf());
      results = read("ingest again", uncovered.stream().map(FileSplit::fileScan).collect(toSet()));
      uncovered = results.uncovered();
    }
    if (!uncovered.isEmpty()) {
      throw Coverage.refusal(uncovered.get(0), "its parts do not add up to the whole file");
    }
    IngestResult all = results.of(sniffed);
    for (OpenRows open : sniffed.open()) {
      all =
          new OpenRowsJob(
                  open, sniffed.table(open.table()).scan(), sniffed.night(), engine, attempt)
              .addTo(all);
    }
    return all;
  }

  private IngestResults read(String name, Set<FileScan> uncut) throws IOException {
    IngestPlan plan = new IngestPlan(sniffed, engine.resources(), uncut);
    JobResult job;
    try {
      job =
          engine.run(
              new MapReduceJob(
                  name,
                  plan.settings(),
                  IngestMapper.class,
                  Splits.inOrder(handOut.apply(plan.splits()), plan::cost, 0, engine.resources()),
                  null,
                  List.of()),
              attempt);
    } catch (TagjoinException fault) {
      // If a file changed while it was read, report that: it is the likely cause of the fault.
      sniffed.inputs().checkUnchanged(engine.conf());
      throw fault;
    }
    sniffed.inputs().checkUnchanged(engine.conf());
    return new IngestResults(plan, job, attempt, engine);
  }
}
