package tagjoin.cli.command;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.Exit;
import tagjoin.common.message.TagjoinException;
import tagjoin.common.message.Words;
import tagjoin.pipeline.commit.rename.TableFolder;
import tagjoin.pipeline.commit.rename.Verifier;
import tagjoin.report.Report;
import tagjoin.storage.Storage;

/** {@code tagjoin verify}. */
@Command(
    description =
        "Checks a published folder, or every night in a table's folder, against the counts and"
            + " checksums in its report. It needs no inputs.",
    footer = {"  tagjoin verify joined/2026-01-31", "  tagjoin verify joined"})
public final class VerifyCommand implements Action {
  @Parameters(
      paramLabel = "OUT",
      description = "A published folder, a copy of one, or a folder that holds some.")
  private String out = "";

  @Mixin private final HadoopOptions hadoop = new HadoopOptions();

  @Override
  public Exit run(Terminal terminal) throws IOException {
    Configuration conf = hadoop.conf();
    Path folder = HadoopOptions.locate(out).resolve(conf);
    TableFolder table = TableFolder.of(folder, conf);
    if (table.published().isEmpty() || table.published().contains(folder)) {
      return tell(out, Verifier.verify(folder, conf), terminal);
    }
    table
        .closed()
        .forEach(
            closed ->
                terminal.say("Not checked, since it is closed to you: " + Storage.show(closed)));
    List<String> damaged = new ArrayList<>();
    for (Path night : table.published()) {
      try {
        if (tell(Storage.show(night), Verifier.verify(night, conf), terminal) != Exit.DONE) {
          damaged.add(Storage.show(night));
        }
      } catch (TagjoinException unreadable) {
        terminal.say(unreadable.message().text());
        damaged.add(Storage.show(night));
      }
    }
    String all = Words.count(table.published().size(), "output");
    terminal.say(
        damaged.isEmpty()
            ? "Checked " + all + ", and found no difference."
            : "Of " + all + ", not as published: " + Words.some(damaged) + ".");
    return damaged.isEmpty() ? Exit.DONE : Exit.UNFIT_DATA;
  }

  private static Exit tell(String out, Verifier.Verdict verdict, Terminal terminal) {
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
