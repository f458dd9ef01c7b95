package tagjoin.ingest;

import java.util.List;
import tagjoin.common.message.TagjoinException;
import tagjoin.spec.SourceFormat;
import tagjoin.spec.TableSpec;

/**
 * Refuses a workbook's settings on a table that has no workbook. Whoever names a sheet expects one
 * part of a file, and would be given all of some other file.
 */
final class WorkbookSettings {
  private WorkbookSettings() {}

  static void refuseWithoutWorkbook(TableSpec table, List<SurveyedFile> files) {
    boolean hasSheet = table.settings().sheet() != null;
    if ((hasSheet || table.settings().mergedCells() != null)
        && files.stream().noneMatch(file -> file.format() == SourceFormat.XLSX)) {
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
}
