package tagjoin.cli.command;

import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tagjoin.cli.export.OneFile;
import tagjoin.cli.export.Printout;
import tagjoin.cli.export.Sheet;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.Exit;
import tagjoin.common.message.TagjoinException;
import tagjoin.common.message.Words;
import tagjoin.formats.receipt.ReceiptFormat;
import tagjoin.pipeline.receipts.LastRun;
import tagjoin.pipeline.receipts.ReceiptTable;
import tagjoin.spec.Side;

/** {@code tagjoin show}. */
@Command(
    description =
        "Gives the unmatched, rejected or dropped rows of the last run as one table, each after its"
            + " file, line and reason; or the cells that differ.",
    footer = {
      "  tagjoin show unmatched joined/2026-01-31",
      "  tagjoin show unmatched joined --table customers --to missing.xlsx",
      "  tagjoin show rejected joined --table orders",
      "  tagjoin show different reconciled --to differences.xlsx"
    })
public final class ShowCommand implements Action {
  enum Kind {
    UNMATCHED,
    REJECTED,
    DROPPED,
    DIFFERENT;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static final class KindByName implements CommandLine.ITypeConverter<Kind> {
    @Override
    public Kind convert(String word) {
      return Arrays.stream(Kind.values())
          .filter(kind -> kind.toString().equalsIgnoreCase(word))
          .findFirst()
          .orElseThrow(
              () ->
                  new CommandLine.TypeConversionException(
                      "only unmatched, rejected, dropped and different rows are kept, not "
                          + Words.quoted(word)));
    }
  }

  @Parameters(
      index = "0",
      paramLabel = "KIND",
      converter = KindByName.class,
      description = "unmatched, rejected, dropped by a table's unique, or different under compare.")
  private Kind kind = Kind.UNMATCHED;

  @Parameters(
      index = "1",
      paramLabel = "OUT",
      description = "The output's path. If a later run was blocked, its rows are shown.")
  private String out = "";

  @Option(
      names = "--table",
      paramLabel = "TABLE",
      description =
          "Where there are several: the join's right table, or the table that rejected or dropped"
              + " the rows.")
  private @Nullable String table;

  @Option(
      names = "--side",
      paramLabel = "SIDE",
      description =
          "left (the default) for the rows that found no partner in TABLE; right for TABLE's own.")
  private @Nullable Side side;

  @Option(
      names = "--to",
      paramLabel = "FILE",
      description =
          "Writes an .xlsx or a .csv for a spreadsheet, in place of CSV on standard output.")
  private @Nullable String to;

  @Option(names = "--replace", description = "Allows overwriting that file.")
  private boolean replace;

  @Mixin private final HadoopOptions hadoop = new HadoopOptions();

  @Override
  public Exit run(Terminal terminal) throws IOException {
    if (kind != Kind.UNMATCHED && side != null) {
      throw TagjoinException.wrongJob(
          "--side is for unmatched rows. Choose %s ones with --table.", kind);
    }
    Configuration conf = hadoop.conf();
    Path output = HadoopOptions.locate(out).resolve(conf);
    LastRun run = LastRun.of(output, conf);
    ReceiptTable rows =
        switch (kind) {
          case UNMATCHED -> run.unmatched(table, Objects.requireNonNullElse(side, Side.LEFT));
          case REJECTED -> run.rejected(table);
          case DROPPED -> run.dropped(table);
          case DIFFERENT -> run.different(table);
        };
    run.notices().forEach(terminal::say);
    if (rows.format() == ReceiptFormat.GUARDED) {
      terminal.say(ReceiptFormat.GUARD_REMOVED);
    }
    if (to == null) {
      Printout.print(rows, ',', terminal);
    } else {
      OneFile file = new OneFile("--to", JobFileOptions.pathOf(to, conf), replace, conf);
      Sheet sheet = Sheet.of(file.path().getName());
      file.keepOutOfTableOf(output);
      file.write(true, stream -> sheet.write(rows, stream), terminal);
      terminal.say(
          "Wrote "
              + Words.count(rows.rows(), kind + (kind == Kind.DIFFERENT ? " cell" : " row"))
              + " to "
              + to
              + ".");
    }
    return Exit.DONE;
  }
}
