package tagjoin.cli.command;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tagjoin.cli.terminal.Terminal;
import tagjoin.core.message.Exit;
import tagjoin.core.message.Words;
import tagjoin.pipeline.publish.Verifier;
import tagjoin.validate.report.Report;

/** {@code tagjoin verify}. */
@Command(
    description =
        "Checks a published folder against the counts and checksums in its report. It needs no"
            + " inputs.",
    footer = "  tagjoin verify joined/2026-01-31")
public final class VerifyCommand implements Action {
  @Parameters(paramLabel = "OUT", description = "A published folder, or a copy of one.")
  private String out = "";

  @Mixin private final HadoopOptions hadoop = new HadoopOptions();

  @Override
  public Exit run(Terminal terminal) throws IOException {
    Configuration conf = hadoop.conf();
    Verifier.Verdict verdict = Verifier.verify(HadoopOptions.locate(out).resolve(conf), conf);
    if (!verdict.problems().isEmpty()) {
      terminal.say(out + " is not as it was published:");
      verdict.problems().forEach(problem -> terminal.say("  " + problem));
      terminal.say("Nothing was changed. Copy it again, or run its job with --replace.");
      return Exit.UNFIT_DATA;
    }
    Report report = verdict.report();
    terminal.say(
        out
            + " is as "
            + report.job()
            + " published it: "
            + Words.count(report.outputRows(), "row")
            + ", "
            + Words.count(report.files().size() - verdict.closed().size(), "file")
            + " checked.");
    if (!verdict.closed().isEmpty()) {
      terminal.say(
          "Not checked, since only their owner may read them: " + Words.some(verdict.closed()));
    }
    return Exit.DONE;
  }
}
