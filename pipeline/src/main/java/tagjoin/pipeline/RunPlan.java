package tagjoin.pipeline;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.Column;
import tagjoin.ingest.SniffedInputs;
import tagjoin.ingest.SniffedTable;
import tagjoin.ingest.listing.FileVersions;
import tagjoin.ingest.listing.Inputs;
import tagjoin.ingest.open.NightBefore;
import tagjoin.join.FusedJoins;
import tagjoin.join.StrategyChoice;
import tagjoin.pipeline.chain.Chain;
import tagjoin.pipeline.commit.Committer;
import tagjoin.pipeline.hive.HiveTable;
import tagjoin.plan.JoinStep;
import tagjoin.plan.result.Check;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Resources;
import tagjoin.spec.JobSpec;

/**
 * What a run would read and do, found without writing anything. {@code tagjoin plan} prints it.
 *
 * @param choices the strategy of each join, estimated from file sizes; a run chooses again from
 *     ingest's counts
 * @param out what messages call the output
 * @param outlook what would become of the output, as in "A run would replace it."
 */
public record RunPlan(
    SniffedInputs sniffed,
    List<JoinStep> steps,
    List<StrategyChoice> choices,
    String out,
    String outlook,
    HiveTable hiveTable) {
  /** A rough average, for estimating a table's row count from its size. */
  private static final int BYTES_PER_FIELD = 10;

  public static RunPlan of(JobSpec job, boolean replace, Engine engine) throws IOException {
    Committer output = Committers.forWriting(job, engine.conf());
    Inputs inputs = output.listInputs(job, engine, new FileVersions());
    Chain chain = new Chain(job, output);
    SniffedInputs sniffed = SniffedInputs.of(job, inputs, nightBefore(chain), engine);
    List<JoinStep> steps = sniffed.plan().joins();
    List<StrategyChoice> choices = new ArrayList<>();
    while (choices.size() < steps.size()) {
      choices.addAll(
          guess(steps.subList(choices.size(), steps.size()), sniffed, engine.resources()));
    }
    String outlook;
    try {
      engine.checkPaths(job);
      chain.checkEarlierNights();
      boolean done =
          Pipeline.upToDate(output, Pipeline.provenance(job, inputs), chain, replace).isPresent();
      if (!done) {
        // This refuses a night before that is missing or damaged, as the run would.
        NightBefore unused = chain.nightBefore();
        List<Check> failed = output.checkColumns(job, sniffed.plan().last().columns()).checks();
        if (!failed.isEmpty()) {
          throw new TagjoinException(ExitCode.UNFIT_DATA, failed.get(0).finding());
        }
      }
      outlook =
          done
              ? "It is up to date."
              : output.isVacant() ? "A run would publish it." : "A run would replace it.";
    } catch (TagjoinException refusal) {
      outlook = "A run would stop: " + refusal.message().withoutValues();
    }
    HiveTable table =
        new HiveTable(job, sniffed.plan().last().columns(), output.path(), engine.conf());
    return new RunPlan(sniffed, steps, choices, output.name(), outlook, table);
  }

  /** If a run would be refused, the plan still shows the job, and its outlook says why. */
  private static @Nullable NightBefore nightBefore(Chain chain) throws IOException {
    try {
      return chain.nightBefore();
    } catch (TagjoinException refusal) {
      return null;
    }
  }

  /** Returns the output's columns. */
  public List<Column> columns() {
    return steps.get(steps.size() - 1).columns();
  }

  /** Estimates the strategies of the first group of fused joins among {@code steps}. */
  private static List<StrategyChoice> guess(
      List<JoinStep> steps, SniffedInputs sniffed, Resources resources) {
    try {
      long leftBytes = sniffed.table(steps.get(0).left().tables().get(0)).textBytes();
      return FusedJoins.first(
              steps, leftBytes, step -> sizeOf(sniffed.table(step.right().name())), resources)
          .choices();
    } catch (TagjoinException refusal) {
      if (steps.size() > 1) {
        return guess(steps.subList(0, steps.size() - 1), sniffed, resources);
      }
      String reason = "a run may refuse it. " + refusal.message().withoutValues();
      return List.of(new StrategyChoice(steps.get(0).spec().strategy(), reason));
    }
  }

  private static FusedJoins.Size sizeOf(SniffedTable table) {
    long rows = table.textBytes() / ((long) BYTES_PER_FIELD * table.columns().size());
    return new FusedJoins.Size(rows, table.textBytes(), 0);
  }
}
