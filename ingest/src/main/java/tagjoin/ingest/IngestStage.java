package tagjoin.ingest;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.ingest.scan.Coverage;
import tagjoin.ingest.scan.FileScan;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.plan.result.IngestResult;
import tagjoin.runtime.Engine;
import tagjoin.runtime.MapReduceJob;
import tagjoin.runtime.Splits;
import tagjoin.runtime.task.JobResult;
import tagjoin.storage.Attempt;

/** The first stage: one job of map tasks that turns every table's files into SequenceFiles. */
public final class IngestStage {
  private final SniffedInputs sniffed;
  private final Engine engine;
  private final Attempt attempt;
  private final UnaryOperator<List<FileSplit>> handOut;

  /** {@code handOut} gives the chunks that the tasks get. Only tests change them. */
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
    List<FileSplit> untiled = results.untiled();
    if (untiled.stream().anyMatch(first -> !first.isLast())) {
      engine
          .progress()
          .say(
              "ingest: the rows of "
                  + Phrases.some(untiled.stream().map(first -> first.source().name()).toList())
                  + " cannot be found from the middle, so one task reads each");
      results.delete(engine.conf());
      results =
          read(
              "ingest again",
              untiled.stream().map(FileSplit::fileScan).collect(Collectors.toSet()));
      untiled = results.untiled();
    }
    if (!untiled.isEmpty()) {
      throw Coverage.refusal(untiled.get(0), "its parts do not add up to the whole file");
    }
    return results.of(sniffed);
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
                  Splits.inOrder(handOut.apply(plan.chunks()), plan::cost, 0, engine.resources()),
                  null,
                  List.of()),
              attempt);
    } catch (TagjoinException fault) {
      // A file that is being written explains most faults in it.
      sniffed.inputs().checkUnchanged(engine.conf());
      throw fault;
    }
    sniffed.inputs().checkUnchanged(engine.conf());
    return new IngestResults(plan, job, attempt);
  }
}
