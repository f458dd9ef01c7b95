package tagjoin.ingest;

import java.util.List;
import tagjoin.common.message.TagjoinException;
import tagjoin.ingest.csv.FormulaGuards;
import tagjoin.spec.Apostrophes;
import tagjoin.spec.FileFormat;
import tagjoin.spec.TableSpec;

/**
 * Refuses a setting that applies to none of its table's files. For example, a user who sets {@code
 * sheet} expects one sheet of a workbook, and would silently get the whole of a CSV file.
 */
final class NeedlessSettings {
  private NeedlessSettings() {}

  static void refuseWithoutWorkbook(TableSpec table, List<SniffedFile> files) {
    boolean hasSheet = table.settings().sheet() != null;
    if ((hasSheet || table.settings().mergedCells() != null)
        && files.stream().noneMatch(file -> file.format() == FileFormat.XLSX)) {
      throw TagjoinException.wrongJob(
          "%s: Table '%s' sets '%s', but has no workbook: %s is read as %s. Remove the setting, or"
              + " correct the path.",
          table.place(),
          table.name(),
          hasSheet ? "sheet" : "merged_cells",
          files.get(0).file().name(),
          files.get(0).format());
    }
  }

  static void refuseWithoutExport(TableSpec table, List<SniffedFile> files) {
    if (table.settings().apostrophes() == Apostrophes.REMOVE
        && files.stream()
            .noneMatch(
                file ->
                    (file.format() == FileFormat.CSV || file.format() == FileFormat.XLSX)
                        && FormulaGuards.areColumnsOfShow(file.names()))) {
      throw TagjoinException.wrongJob(
          "%s: Table '%s' sets 'apostrophes', but has no CSV file or workbook with the columns of"
              + " tagjoin show, such as _file, _line and _reason. Keep those columns in the export,"
              + " or remove the setting.",
          table.place(), table.name());
    }
  }
}
