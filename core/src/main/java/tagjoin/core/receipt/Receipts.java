package tagjoin.core.receipt;

import java.util.List;
import java.util.Locale;
import tagjoin.core.job.Side;
import tagjoin.core.message.Words;

/**
 * Where the rows that are not in the output are kept. Engines take a file for data by its name, so
 * a receipt's starts with '_' and does not end in ".csv".
 *
 * <pre>
 * OUT/_unmatched/customers/left/_part-00000.txt    _file,_line,_reason, then the row
 * OUT/_rejected/orders/_part-00000.txt             _file,_line,_reason,_text
 * </pre>
 */
public final class Receipts {
  public static final String UNMATCHED = "_unmatched";
  public static final String REJECTED = "_rejected";

  /** The columns before each row's own. */
  public static final List<String> LEADING_COLUMNS = List.of("_file", "_line", "_reason");

  private Receipts() {}

  /** The folder for one side of the join with {@code table}. */
  public static String unmatched(String table, Side side) {
    return UNMATCHED + "/" + table + "/" + side;
  }

  public static String rejected(String table) {
    return REJECTED + "/" + table;
  }

  /** The command that prints the unmatched rows of one side. */
  public static String showUnmatched(String out, String table, Side side) {
    return show("unmatched", out, table) + (side == Side.LEFT ? "" : " --side " + side);
  }

  public static String showRejected(String out, String table) {
    return show("rejected", out, table);
  }

  private static String show(String kind, String out, String table) {
    return "tagjoin show " + kind + " " + Words.forShell(out) + " --table " + Words.forShell(table);
  }

  public static String partName(int number) {
    return String.format(Locale.ROOT, "_part-%05d.txt", number);
  }
}
