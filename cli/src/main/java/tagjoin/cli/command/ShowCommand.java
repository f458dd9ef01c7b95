package tagjoin.cli.command;

import java.io.IOException;
import java.util.Locale;
import org.apache.commons.lang3.EnumUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tagjoin.api.Rows;
import tagjoin.api.RunReceipts;
import tagjoin.api.Tagjoin;
import tagjoin.cli.export.OneFile;
import tagjoin.cli.export.Printout;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.spec.FileFormat;
import tagjoin.spec.Side;

/** {@code tagjoin show}. */
@Command(
    description =
        "Prints the last run's unmatched, rejected, dropped or open rows as one table, with each"
            + " row's file, line and reason. It can also print the cells that differ.",
    footer = {
      "  tagjoin show unmatched joined/2026-01-31",
      "  tagjoin show unmatched joined --table customers --to missing.xlsx",
      "  tagjoin show rejected joined --table orders",
      "  tagjoin show open nightly.yaml -p day=2026-01-31",
      "  tagjoin show different reconciled --to differences.xlsx"
    })
public final class ShowCommand implements Subcommand {
  enum Kind {
    UNMATCHED,
    REJECTED,
    DROPPED,
    DIFFERENT,
    OPEN;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static final class KindByName implements CommandLine.ITypeConverter<Kind> {
    @Override
    public Kind convert(String word) {
      Kind kind = EnumUtils.getEnumIgnoreCase(Kind.class, word);
      if (kind == null) {
        throw new CommandLine.TypeConversionException(
            "only unmatched, rejected, dropped, different and open rows are kept, not "
                + Phrases.quoted(word));
      }
      return kind;
    }
  }

  @Parameters(
      index = "0",
      paramLabel = "KIND",
      converter = KindByName.class,
      description =
          "unmatched, rejected, dropped (by a table's 'unique' or 'keep_filtered'), different (in a"
              + " join's 'compare'), or open (under a join's 'carry').")
  private Kind kind = Kind.UNMATCHED;

  @Parameters(
      index = "1",
      paramLabel = NightsOptions.LABEL,
      description =
          "The output's path, or its job file. If a later run was blocked, its rows are shown.")
  private String out = "";

  @Mixin private final NightsOptions nights = new NightsOptions();

  @Option(
      names = "--table",
      paramLabel = "TABLE",
      description =
          "Which table, if there are several: the join's right table, or the table whose rows were"
              + " rejected or dropped.")
  private @Nullable String table;

  @Option(
      names = "--side",
      paramLabel = "SIDE",
      description =
          "left (the default) for the rows that found no partner in TABLE; right for TABLE's own"
              + " unmatched or open rows.")
  private @Nullable Side side;

  @Option(
      names = "--to",
      paramLabel = "FILE",
      description =
          "Writes an .xlsx or a .csv for a spreadsheet, in place of CSV on standard output.")
  private @Nullable String to;

  @Option(names = "--replace", description = "Allows overwriting the file that --to names.")
  private boolean replace;

  @Mixin private final HadoopOptions hadoop = new HadoopOptions();

  @Override
  public ExitCode run(Terminal terminal) throws IOException {
    if (kind != Kind.UNMATCHED && kind != Kind.OPEN && side != null) {
      throw TagjoinException.wrongJob(
          "--side is for unmatched and open rows. Choose %s ones with --table.", kind);
    }
    Configuration conf = hadoop.conf();

    Tagjoin tagjoin = hadoop.tagjoin(terminal.progress());
    RunReceipts run = nights.readWhole(out, conf, tagjoin::receipts, tagjoin::receipts);
    Rows rows =
        switch (kind) {
          case UNMATCHED ->
              side == Side.RIGHT ? run.unmatchedRight(table) : run.unmatchedLeft(table);
          case REJECTED -> run.rejected(table);
          case DROPPED -> run.dropped(table);
          case DIFFERENT -> run.different(table);
          case OPEN -> side == Side.RIGHT ? run.openRight(table) : run.openLeft(table);
        };
    rows.notices().forEach(terminal::say);
    if (to == null) {
      Printout.print(rows, FileFormat.CSV, terminal);
      return ExitCode.DONE;
    }
    OneFile file = new OneFile("--to", JobFileOptions.pathOf(to, conf), replace, conf);
    String name = file.path().getName();
    FileFormat format = FileFormat.Use.SPREADSHEET.formatOf(name).orElse(null);
    if (format == null) {
      throw TagjoinException.wrongJob(
          "--to takes a name that ends in .xlsx or .csv, not %s.", Phrases.quoted(name));
    }
    file.keepOutOfTableOf(new Path(run.output()));
    file.write(true, stream -> rows.writeForSpreadsheet(stream, format.toString()), terminal);
    String noun = kind + (kind == Kind.DIFFERENT ? " cell" : " row");
    terminal.say("Wrote " + Phrases.count(rows.count(), noun) + " to " + to + ".");
    return ExitCode.DONE;
  }
}
