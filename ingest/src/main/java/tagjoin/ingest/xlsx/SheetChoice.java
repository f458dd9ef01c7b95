package tagjoin.ingest.xlsx;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.NameIndex;
import tagjoin.ingest.xlsx.Workbook.Sheet;
import tagjoin.spec.Yaml;

/** Finds the sheet that a table means. */
final class SheetChoice {
  private SheetChoice() {}

  static Sheet onlyOneWithData(Workbook book) throws IOException {
    String file = book.parts().file().name();
    List<Sheet> withData = new ArrayList<>();
    for (Sheet sheet : book.sheets()) {
      try (SheetReader rows = new SheetReader(book, sheet.part(), false)) {
        if (rows.next() != null) {
          withData.add(sheet);
        }
      }
    }
    if (withData.isEmpty()) {
      throw TagjoinException.unfitData(
          "%s is empty: no sheet has a value. Fetch it again, or remove it.", file);
    }
    if (withData.size() > 1) {
      throw TagjoinException.unfitData(
          "%s has data in several sheets: %s. To read the first, %s.",
          file,
          Message.values(namesOf(withData)),
          SettingChange.ofTable("sheet", Message.ofValues(Yaml.scalar(withData.get(0).name())))
              .after("give the table"));
    }
    return withData.get(0);
  }

  /** {@code place} is the table's in the job file. */
  static Sheet named(Workbook book, String wanted, FileLine place) {
    List<String> names = namesOf(book.sheets());
    List<Integer> found = new NameIndex(names).find(wanted);
    if (found.isEmpty()) {
      throw TagjoinException.wrongJob(
          "%s: %s has no sheet %s. Set 'sheet' to one of its sheets: %s.",
          place, book.parts().file().name(), Phrases.quoted(wanted), Message.values(names));
    }
    return book.sheets().get(found.get(0));
  }

  private static List<String> namesOf(List<Sheet> sheets) {
    return sheets.stream().map(Sheet::name).toList();
  }
}
