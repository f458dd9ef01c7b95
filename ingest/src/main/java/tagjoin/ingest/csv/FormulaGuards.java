package tagjoin.ingest.csv;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.row.Row;
import tagjoin.formats.receipt.FormulaGuard;
import tagjoin.formats.receipt.Receipts;
import tagjoin.ingest.source.SourceFile;
import tagjoin.plan.result.IngestedTable.Reject;
import tagjoin.spec.Apostrophes;

/**
 * Whether a file's values have the apostrophes that {@code show --to NAME.csv} adds. Plain {@code
 * show} and {@code --to NAME.xlsx} write the same columns without them, so a file that someone has
 * saved again may come from either.
 */
public enum FormulaGuards {
  /** An apostrophe is part of its value. */
  ABSENT,
  /**
   * The reader removes the apostrophe that {@code show} put before a value such as {@code =1+1}.
   */
  PRESENT,
  /** A row with a value such as {@code '=1+1} is rejected, and the message asks for the setting. */
  UNKNOWN;

  private static final Message ADVICE =
      Message.of(
          "This file has the columns of tagjoin show, and --to NAME.csv adds such apostrophes. If"
              + " it came from there, %s. If the apostrophe is part of the value, %s instead.",
          SettingChange.ofTable("apostrophes", Apostrophes.REMOVE).after("give the table"),
          SettingChange.ofTable("apostrophes", Apostrophes.KEEP).after("give it"));

  /**
   * Applies this value, which was inferred from the file, to the sniffed layout. The table's {@code
   * apostrophes} overrules that. A file without the columns of {@code show} is left alone either
   * way, so an original beside its export keeps its values.
   */
  public SniffedCsv applyTo(SniffedCsv sniffed, @Nullable Apostrophes declared, SourceFile file) {
    if (declared == Apostrophes.KEEP || !areColumnsOfShow(sniffed.names())) {
      return sniffed;
    }
    FormulaGuards guards = declared == Apostrophes.REMOVE ? PRESENT : this;
    return switch (guards) {
      case ABSENT -> sniffed;
      case PRESENT ->
          sniffed.with(
              guards,
              sniffed.names().stream().map(FormulaGuard::remove).toList(),
              sniffed.header() + ", without the apostrophes that show --to adds");
      case UNKNOWN -> {
        Optional<Message> problem = problemIn(sniffed.names());
        if (problem.isPresent()) {
          throw TagjoinException.unfitData(
              "%s: In the header, %s. %s", file.name(), problem.get(), ADVICE);
        }
        yield sniffed.with(guards, sniffed.names(), sniffed.header());
      }
    };
  }

  /** A program that took the file for Latin-1 has left its byte order mark in the first name. */
  public static boolean areColumnsOfShow(List<String> names) {
    List<String> unmarked =
        names.stream().map(name -> name.replace("\u00EF\u00BB\u00BF", "")).toList();
    return Receipts.ownColumnsIn(unmarked) > 0 || Receipts.isOfCells(unmarked);
  }

  /** Why a row cannot be read under {@link #UNKNOWN}, if one of its values may be guarded. */
  static Optional<Reject> doubtAbout(Row row) {
    return problemIn(row.values()).map(problem -> new Reject(row.origin(), problem, ADVICE));
  }

  private static Optional<Message> problemIn(List<String> values) {
    return values.stream()
        .filter(value -> !FormulaGuard.remove(value).equals(value))
        .findFirst()
        .map(
            value ->
                Message.of(
                    "the apostrophe in %s may or may not be part of the value",
                    Message.value(value)));
  }
}
