package tagjoin.formats.receipt;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import tagjoin.common.message.Phrases;
import tagjoin.spec.Side;
import tagjoin.storage.StoredFile;

/**
 * The paths and columns of receipts, the files that keep the rows that are not in the output. Query
 * engines choose data files by name, so a receipt's name starts with '_' and does not end in
 * ".csv".
 *
 * <pre>
 * OUT/_unmatched/customers/left/_part-00000.txt    _file,_line,_reason, then the row
 * OUT/_rejected/orders/_part-00000.txt             _file,_line,_reason,_text
 * OUT/_dropped/orders/_part-00000.txt              _file,_line,_reason,_kept_at, then the row
 * OUT/_different/ledger/_part-00000.txt            the key, then the {@link #CELL_COLUMNS}
 * OUT/_open/_part-00000.txt                        _file,_line,_reason,_since, then the row
 * OUT/_open/right/_part-00000.txt                  the same, for the right side of a match
 * </pre>
 */
public final class Receipts {
  public static final String UNMATCHED = "_unmatched";
  public static final String REJECTED = "_rejected";
  public static final String DROPPED = "_dropped";
  public static final String DIFFERENT = "_different";

  public static final String OPEN = "_open";
  public static final Set<String> FOLDERS = Set.of(UNMATCHED, REJECTED, DROPPED, DIFFERENT, OPEN);

  /** How many folders lie between an output and a receipt. */
  public static final int DEEPEST = 3;

  public static final String LEFT_AT = "_left_at";

  /** The columns of {@link #DIFFERENT} after the key's. It has no leading ones. */
  public static final List<String> CELL_COLUMNS =
      List.of("_column", "_left", "_right", LEFT_AT, "_right_at", "_reason");

  /** The column of {@link #DROPPED} that follows the leading ones. */
  public static final String KEPT_AT = "_kept_at";

  /** The column of {@link #OPEN} that follows the leading ones: the row's first night. */
  public static final String SINCE = "_since";

  /**
   * The column of {@link #UNMATCHED} and {@link #OPEN} just before the row, under {@code match}:
   * the places of an ambiguous row's candidates.
   */
  public static final String CANDIDATES = "_candidates";

  /** The columns before each row's own. */
  public static final List<String> LEADING_COLUMNS = List.of("_file", "_line", "_reason");

  /**
   * The name of the sheet in a workbook that tagjoin writes. A sheet that was made from a CSV file
   * has that file's name instead.
   */
  public static final String SHEET = "rows from tagjoin";

  private Receipts() {}

  /**
   * How many leading columns of a receipt are tagjoin's own. The path is needed because a column of
   * an unmatched row may have any name, even {@link #KEPT_AT}.
   */
  public static int leadingColumnsIn(List<String> header, String path) {
    if (isOfCells(header)) {
      return 0;
    }
    int leading = LEADING_COLUMNS.size();
    if ((header.indexOf(KEPT_AT) == leading || header.indexOf(SINCE) == leading)
        && !path.contains("/" + UNMATCHED + "/")) {
      leading++;
    }
    return header.indexOf(CANDIDATES) == leading ? leading + 1 : leading;
  }

  /**
   * Like {@link #leadingColumnsIn}, for a file that is known by its header alone, such as one from
   * {@code show}.
   */
  public static int ownColumnsIn(List<String> header) {
    return Collections.indexOfSubList(header, LEADING_COLUMNS) == 0
        ? leadingColumnsIn(header, "")
        : 0;
  }

  /** Whether it is the header of {@link #DIFFERENT}. */
  public static boolean isOfCells(List<String> header) {
    return Collections.indexOfSubList(header, LEADING_COLUMNS) != 0
        && header
            .subList(Math.max(0, header.size() - CELL_COLUMNS.size()), header.size())
            .equals(CELL_COLUMNS);
  }

  /** The output that a folder of receipts lies in; empty for any other folder. */
  public static Optional<Path> outputOf(Path folder) {
    Path above = folder;
    for (int depth = 0; depth < DEEPEST && !above.isRoot(); depth++) {
      if (FOLDERS.contains(above.getName())) {
        return Optional.of(above.getParent());
      }
      above = above.getParent();
    }
    return Optional.empty();
  }

  /** The folder for one side of the join with {@code table}. */
  public static String unmatched(String table, Side side) {
    return UNMATCHED + "/" + table + "/" + side;
  }

  /** The folder for a side's open rows. Right rows wait only under {@code match}. */
  public static String open(Side side) {
    return side == Side.LEFT ? OPEN : OPEN + "/" + side;
  }

  public static String rejected(String table) {
    return REJECTED + "/" + table;
  }

  public static String dropped(String table) {
    return DROPPED + "/" + table;
  }

  public static String different(String table) {
    return DIFFERENT + "/" + table;
  }

  /** The command that prints the unmatched rows of one side. */
  public static String showUnmatched(String out, String table, Side side) {
    return show("unmatched", out, table) + (side == Side.LEFT ? "" : " --side " + side);
  }

  public static String showRejected(String out, String table) {
    return show("rejected", out, table);
  }

  public static String showDropped(String out, String table) {
    return show("dropped", out, table);
  }

  public static String showDifferent(String out, String table) {
    return show("different", out, table);
  }

  public static String showOpen(String out, Side side) {
    return "tagjoin show open "
        + Phrases.forShell(out)
        + (side == Side.LEFT ? "" : " --side " + side);
  }

  private static String show(String kind, String out, String table) {
    return "tagjoin show "
        + kind
        + " "
        + Phrases.forShell(out)
        + " --table "
        + Phrases.forShell(table);
  }

  /** Those of {@code files} that lie directly in a folder. */
  public static List<StoredFile> filesIn(String folder, List<StoredFile> files) {
    return files.stream()
        .filter(
            file ->
                file.path().startsWith(folder + "/")
                    && file.path().indexOf('/', folder.length() + 1) < 0)
        .toList();
  }

  /** The receipts among those. A folder of open rows also has an index. */
  public static List<StoredFile> partsIn(String folder, List<StoredFile> files) {
    return filesIn(folder, files).stream().filter(file -> !file.path().endsWith(".json")).toList();
  }

  public static String partName(int number) {
    return String.format(Locale.ROOT, "_part-%05d.txt", number);
  }
}
