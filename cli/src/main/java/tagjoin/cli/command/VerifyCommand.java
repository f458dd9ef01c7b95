package tagjoin.cli.command;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tagjoin.api.OutputCheck;
import tagjoin.api.Tagjoin;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.Phrases;
import tagjoin.report.Report;

/** {@code tagjoin verify}. */
@Command(
    description =
        "Checks a published output, or every output of a job or in a folder, against the counts and"
            + " checksums in its report. It needs no inputs. Under 'carry', it also checks that"
            + " each night took the open rows of the night before.",
    footer = {
      "  tagjoin verify joined/2026-01-31",
      "  tagjoin verify joined",
      "  tagjoin verify nightly.yaml -p day=2026-01-31"
    })
public final class VerifyCommand implements Subcommand {
  @Parameters(
      paramLabel = NightsOptions.LABEL,
      description = "A published folder, a copy of one, a folder that holds some, or a job file.")
  private String out = "";

  @Mixin private final NightsOptions nights = new NightsOptions();

  @Mixin private final HadoopOptions hadoop = new HadoopOptions();

  @Override
  public ExitCode run(Terminal terminal) throws IOException {
    Tagjoin tagjoin = hadoop.tagjoin(terminal.progress());
    List<OutputCheck> checks =
        nights.readWhole(out, hadoop.conf(), tagjoin::verify, tagjoin::verify);
    checks.forEach(check -> tell(check, terminal));
    List<String> damaged =
        checks.stream()
            .filter(check -> !check.differences().isEmpty())
            .map(OutputCheck::folder)
            .toList();
    List<OutputCheck> stale = checks.stream().filter(check -> check.stale().isPresent()).toList();
    if (!checks.get(0).folder().equals(out) && (stale.isEmpty() || !damaged.isEmpty())) {
      String all = Phrases.count(checks.size(), "output");
      terminal.say(
          damaged.isEmpty()
              ? "Checked " + all + ", and found no difference."
              : "Of "
                  + all
                  + ", these have changed since publishing: "
                  + Phrases.some(damaged)
                  + ".");
    }
    stale.stream()
        .collect(
            Collectors.groupingBy(
                check -> check.stale().orElseThrow(),
                LinkedHashMap::new,
                Collectors.mapping(OutputCheck::folder, Collectors.toList())))
        .forEach(
            (why, folders) ->
                terminal.say(
                    Phrases.some(folders)
                        + (folders.size() == 1 ? " is" : " are")
                        + " stale, since "
                        + why));
    return damaged.isEmpty() && stale.isEmpty() ? ExitCode.DONE : ExitCode.UNFIT_DATA;
  }

  private static void tell(OutputCheck check, Terminal terminal) {
    Report report = check.report().orElse(null);
    if (report == null) {
      check.differences().forEach(terminal::say);
    } else if (!check.differences().isEmpty()) {
      terminal.say(check.folder() + " has changed since it was published:");
      check.differences().forEach(problem -> terminal.say("  " + problem));
      terminal.say(
          "Nothing was repaired. "
              + (report.iceberg() == null ? "Copy it again" : "Roll the table back")
              + ", or run its job with --replace.");
    } else {
      String rows = Phrases.count(report.outputRows(), "row");
      String files = Phrases.count(check.checkedFiles(), "file");
      terminal.say(
          "%s is unchanged since %s published it: %s, %s checked."
              .formatted(check.folder(), report.job(), rows, files));
      check.notes().forEach(terminal::say);
      if (!check.unchecked().isEmpty()) {
        terminal.say(
            "Not checked, since only their owner may read them: "
                + Phrases.some(check.unchecked()));
      }
    }
  }
}
