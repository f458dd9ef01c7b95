package tagjoin.cli.command;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tagjoin.api.Rows;
import tagjoin.api.RunResult;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.NameIndex;
import tagjoin.plan.column.ScopedColumn;
import tagjoin.report.Report;
import tagjoin.spec.Compare;
import tagjoin.spec.JobSpec;
import tagjoin.spec.JoinType;
import tagjoin.spec.KeySpec;
import tagjoin.spec.Tolerance;
import tagjoin.spec.yaml.JobDraft;

/** {@code tagjoin diff}: a full join with {@code compare: all}. */
@Command(
    description = {
      "Prints what changed between two tables: a line for each removed or added row, and for each"
          + " changed cell. The order of rows and columns does not count.",
      "If --out ends in .csv, .tsv, .parquet or .xlsx, those lines go to that one file. Otherwise"
          + " --out is a folder, which gets the rows that differ, the unmatched and rejected rows,"
          + " and a report page."
    },
    footer = {
      "  tagjoin diff yesterday.csv today.csv --on id",
      "  tagjoin diff old.parquet new.parquet --on id --except loaded_at --fail",
      "  tagjoin diff old.csv new.csv --no-key",
      "  tagjoin diff a.xlsx b.xlsx --on sku --within price=0.01 --out changes.xlsx",
      "  tagjoin diff a.csv b.csv --on id --set tables.right.encoding=windows-1252"
    })
public final class DiffCommand implements Subcommand, OneJoin {
  @Parameters(index = "0", paramLabel = "OLD", description = TwoTables.LEFT_HELP)
  private String left = "";

  @Parameters(index = "1", paramLabel = "NEW", description = TwoTables.RIGHT_HELP)
  private String right = "";

  @Option(
      names = "--except",
      split = ",",
      paramLabel = "COLUMN",
      description = "Leaves a column out of the comparison.")
  private List<String> except = new ArrayList<>();

  @Option(
      names = "--within",
      split = ",",
      paramLabel = "COLUMN=N",
      description =
          "Compares a column as numbers, with a tolerance such as 0, 0.01 or 0.5%, or a typed time"
              + " with one such as 2s.")
  private List<String> within = new ArrayList<>();

  @Option(
      names = "--no-key",
      description =
          "Compares whole rows, for tables that have no key. It prints each row that only one side"
              + " has.")
  private boolean noKey;

  @Option(names = "--fail", description = "Exits with 3 if a row, a cell or a column differs.")
  private boolean fail;

  @Mixin private final TwoTables tables = new TwoTables();

  @Override
  public ExitCode run(Terminal terminal) throws IOException {
    return tables.run(left, right, this, terminal);
  }

  @Override
  public boolean isDiff() {
    return true;
  }

  /** Repeats cancel, unless {@code --set} has said which may repeat or replaced {@code compare}. */
  @Override
  public void addDefaults(JobDraft draft) {
    if (draft.joinHas("compare.all")
        && !draft.joinHas("compare.repeats")
        && !draft.joinHas("checks.cardinality")) {
      draft.set("joins.0.compare.repeats", "cancel");
    }
  }

  @Override
  public boolean needsAKey() {
    return !noKey;
  }

  @Override
  public void addTo(JobDraft draft, Purpose purpose) {
    draft.set("joins.0.type", JoinType.FULL).set("joins.0.compare.all", true);
    if (noKey && (draft.joinHas("on") || !within.isEmpty())) {
      throw TagjoinException.wrongJob(
          "--no-key compares whole rows exactly, so it takes neither --on nor --within. Remove one"
              + " of them.");
    }
    // The lines come from the receipts, so an output that is thrown away needs no columns.
    String status = ScopedColumn.STATUS_COLUMN;
    draft.set("output.skip_same", true);
    draft.set("output.select", purpose == Purpose.RESULT ? List.of(status) : List.of(status, "*"));
    if (!except.isEmpty()) {
      draft.set("joins.0.compare.except", except);
    }

    if (fail && purpose == Purpose.JOB_FILE) {
      Stream.of("max_different", "max_unmatched_left", "max_unmatched_right")
          .forEach(check -> draft.set("joins.0.checks." + check, 0));
    }
  }

  /**
   * Adds the {@code --within} tolerances. A column that {@code --set} already lists keeps its other
   * settings, such as its decimal mark.
   */
  @Override
  public void complete(JobDraft draft, JobSpec job) {
    Compare compare = requireNonNull(job.joins().get(0).compare());
    List<Compare.Entry> entries = new ArrayList<>(compare.columns());
    for (String option : within) {
      String name = StringUtils.substringBeforeLast(option, "=");
      Tolerance amount = Tolerance.parse(StringUtils.substringAfterLast(option, "=")).orElse(null);
      if (amount == null) {
        throw TagjoinException.wrongJob(
            "--within takes COLUMN=N, as in price=0.01, price=0.5%% or at=2s, not %s. A comma"
                + " starts the next column.",
            Phrases.quoted(option));
      }
      List<Integer> listed =
          new NameIndex(entries.stream().map(entry -> entry.columns().left().name()).toList())
              .find(name);
      KeySpec columns =
          listed.isEmpty()
              ? KeySpec.of(name, name, compare.place())
              : entries.remove((int) listed.get(0)).columns();
      entries.add(new Compare.Entry(columns, amount));
    }
    draft.set("joins.0.compare=" + compare.asYaml(entries));
  }

  @Override
  public Rows result(RunResult run) {
    return run.changes();
  }

  @Override
  public ExitCode conclude(Report report, Terminal terminal) {
    Report.Join join = report.joins().get(0);
    Report.Compared pairs = requireNonNull(join.compare());
    long removed = join.left().unmatched();
    long added = join.right().unmatched();
    int leftOnly = pairs.leftOnlyColumns().size();
    int rightOnly = pairs.rightOnlyColumns().size();
    long rejected = report.tables().values().stream().mapToLong(Report.Table::rejected).sum();
    if (removed + added + pairs.different() + leftOnly + rightOnly + rejected == 0) {
      terminal.say(
          pairs.tolerated() > 0 ? "No differences beyond the tolerance." : "No differences.");
      return ExitCode.DONE;
    }
    terminal.say(
        String.format(
            Locale.ROOT,
            "Rows: %,d removed, %,d added, %,d changed%s.%s",
            removed,
            added,
            pairs.different(),
            rejected == 0 ? "" : ", " + Phrases.number(rejected) + " rejected and so not compared",
            leftOnly + rightOnly == 0
                ? ""
                : " Columns: " + leftOnly + " removed, " + rightOnly + " added."));
    return fail ? ExitCode.UNFIT_DATA : ExitCode.DONE;
  }
}
