package tagjoin.cli.command;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;
import tagjoin.spec.JoinType;
import tagjoin.spec.yaml.JobDraft;

/** {@code tagjoin join}. */
@Command(
    description = {
      "Joins two tables without a job file, and prints the result after validation.",
      "If --out ends in .csv, .tsv, .parquet or .xlsx, the result goes to that one file. Otherwise"
          + " --out is a folder, which also gets the unmatched rows and a report page."
    },
    footer = {
      "  tagjoin join orders.csv customers.csv --on customer_id=id:number --type left",
      "  tagjoin join a.csv b.csv --on country,year --select country,gdp --out x.xlsx",
      "  tagjoin join a.csv b.csv --on id --set tables.left.skip_lines=2 --out joined",
      "  tagjoin join a.csv b.csv --on id --print-job > job.yaml"
    })
public final class JoinCommand implements Subcommand, OneJoin {
  @Parameters(index = "0", paramLabel = "LEFT", description = TwoTables.LEFT_HELP)
  private String left = "";

  @Parameters(index = "1", paramLabel = "RIGHT", description = TwoTables.RIGHT_HELP)
  private String right = "";

  @Option(
      names = "--type",
      paramLabel = "TYPE",
      description = "inner (the default), left, right, full, semi or anti.")
  private JoinType type = JoinType.INNER;

  @Option(
      names = "--select",
      split = ",",
      paramLabel = "COLUMN",
      description = "The columns to keep: NAME, left.NAME, right.* or 'NAME as OTHER'.")
  private List<String> select = new ArrayList<>();

  @Mixin private final TwoTables tables = new TwoTables();

  @Override
  public ExitCode run(Terminal terminal) throws IOException {
    return tables.run(left, right, this, terminal);
  }

  @Override
  public void addTo(JobDraft draft, Purpose purpose) {
    draft.set("joins.0.type", type);
    if (!select.isEmpty()) {
      draft.set("output.select", select);
    }
  }
}
