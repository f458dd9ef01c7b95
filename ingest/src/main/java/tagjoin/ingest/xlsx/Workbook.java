package tagjoin.ingest.xlsx;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;

/**
 * What all the sheets of a workbook share.
 *
 * @param from1904 whether its days count from 1904, and not from 1900
 * @param neverCalculated whether its writer left the formulas for a spreadsheet to work out
 * @param formats by a cell's style
 */
record Workbook(
    WorkbookParts parts,
    List<Sheet> sheets,
    boolean from1904,
    boolean neverCalculated,
    List<String> strings,
    List<CellFormat> formats) {
  record Sheet(String name, String part) {}

  static Workbook read(WorkbookParts parts) throws IOException {
    String main = mainPart(parts);
    List<WorkbookParts.Link> links = parts.linksOf(main);
    Map<String, String> partsById = new HashMap<>();
    links.forEach(link -> partsById.put(link.id(), link.part()));
    List<Sheet> sheets = new ArrayList<>();
    boolean from1904 = false;
    boolean neverCalculated = false;
    try (XmlPart xml = parts.load(main, 3)) {
      if (!xml.name().equals("workbook")) {
        throw parts.malformed(Message.of("it is another kind of document"));
      }
      while (xml.nextChild(1)) {
        switch (xml.name()) {
          case "workbookPr" -> from1904 |= xml.flag("date1904");
          case "calcPr" -> neverCalculated = xml.flag("fullCalcOnLoad");
          case "sheets" -> sheets.addAll(sheets(xml, partsById, parts));
          default -> {}
        }
      }
      xml.finish();
    }
    String folder = FilenameUtils.getPath(main);
    // Some writers link to strings that they had no need to write. A cell that wants one is
    // refused.
    Optional<String> strings =
        parts.find(links, "sharedStrings", folder + "sharedStrings.xml").filter(parts::has);
    Optional<String> styles = parts.find(links, "styles", folder + "styles.xml");
    return new Workbook(
        parts,
        sheets,
        from1904,
        neverCalculated,
        strings.isPresent() ? strings(parts, strings.get()) : List.of(),
        styles.isPresent() ? formats(parts, styles.get()) : List.of());
  }

  private static String mainPart(WorkbookParts parts) throws IOException {
    String main =
        parts
            .find(parts.linksOf(""), "officeDocument", "xl/workbook.xml")
            .orElseThrow(() -> parts.malformed(Message.of("it has no list of sheets")));
    if (main.endsWith(".bin")) {
      throw TagjoinException.unfitData(
          "%s is a binary workbook (.xlsb). Save it as .xlsx or CSV.", parts.file().name());
    }
    return main;
  }

  private static List<Sheet> sheets(
      XmlPart xml, Map<String, String> partsById, WorkbookParts parts) {
    List<Sheet> sheets = new ArrayList<>();
    for (int list = xml.depth(); xml.nextChild(list, "sheet"); ) {
      String name = Strings.unescaped(xml.attribute("name", ""));
      String id = xml.attribute("id");
      // A module of macros from an old file is listed as a sheet, and has no part.
      if (id != null) {
        String part = partsById.get(id);
        if (part == null) {
          throw parts.malformed(Message.of("its sheet %s is missing", Message.value(name)));
        }
        sheets.add(new Sheet(name, part));
      }
    }
    return sheets;
  }

  private static List<String> strings(WorkbookParts parts, String part) throws IOException {
    List<String> strings = new ArrayList<>();
    try (XmlPart xml = parts.load(part, 2)) {
      while (xml.nextChild(1, "si")) {
        strings.add(Strings.read(xml));
      }
      xml.finish();
    }
    return strings;
  }

  /** Only numFmts defines a cell's format. A conditional one may use the same id for another. */
  private static List<CellFormat> formats(WorkbookParts parts, String part) throws IOException {
    Map<Integer, CellFormat> byId = new HashMap<>();
    List<Integer> ids = new ArrayList<>();
    try (XmlPart xml = parts.load(part, 3)) {
      while (xml.nextChild(1)) {
        if (xml.name().equals("numFmts")) {
          while (xml.nextChild(2, "numFmt")) {
            String code = xml.attribute("formatCode");
            if (code != null) {
              byId.put(xml.number("numFmtId", -1), CellFormat.of(code));
            }
          }
        } else if (xml.name().equals("cellXfs")) {
          while (xml.nextChild(2, "xf")) {
            ids.add(xml.number("numFmtId", 0));
          }
        }
      }
      xml.finish();
    }
    return ids.stream().map(id -> byId.computeIfAbsent(id, CellFormat::builtIn)).toList();
  }

  /** A spreadsheet, too, takes a style that the file does not define for the plain one. */
  CellFormat formatOf(int style) {
    return style >= 0 && style < formats.size() ? formats.get(style) : CellFormat.GENERAL;
  }
}
