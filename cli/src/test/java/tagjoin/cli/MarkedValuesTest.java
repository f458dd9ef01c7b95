package tagjoin.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFRow;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Provokes errors, warnings and advice with values that hold "zq" or 7391. The terminal may show
 * them, and the JSON report must not. {@link FileTextTest} checks the source for the same.
 */
class MarkedValuesTest {
  private static final String ON = "on: [k]";
  private static final String RIGHT = "k,w\n1,zqp\n2,zqq\n";
  private static final String HEADLESS = "zqann,zqash,zqpositive\nzqbo,zqbirch,zqnegative\n";
  private static final String PLAIN = "k,v\n1,zqa\n2,zqb\n";

  @TempDir Path folder;

  private static Arguments table(String said, String left, String settings) {
    return arguments(said, left, settings, RIGHT, ON);
  }

  private static Arguments join(String said, String left, String right, String settings) {
    return arguments(said, left, "", right, settings);
  }

  private static String rows(int count, String format) {
    return IntStream.rangeClosed(1, count).mapToObj(format::formatted).collect(joining());
  }

  static Stream<Arguments> faults() {
    String asOf = "on: [k], as_of: {left: t, from: a, before: b}";
    return Stream.of(
        table("no column", HEADLESS, ""),
        table("no column", HEADLESS, "types: {age: integer}"),
        table("Did you mean", HEADLESS, "types: {positive: date}"),
        table("no column", HEADLESS, "where: {result: [x]}"),
        table("no column", HEADLESS, "unique: {by: [id]}"),
        table("no column", HEADLESS, "keep: [id]"),
        table("no column", HEADLESS, "footer: ['{sum amount}']"),
        join("no column", HEADLESS, RIGHT, "on: [k], compare: all"),
        join("no column", HEADLESS, RIGHT, "on: [k], compare: {all: true, except: [x]}"),
        join("no column", HEADLESS, RIGHT, "as_of: {left: t, from: k}"),
        join("may be missing", "1,zqa\n2,zqb\n", "1,zqa\n2,zqc\n", "on: ['1'], compare: all"),
        table("twice", "zqa,zqa\nzqb,zqc\n", ""),
        table("both look like the header", "K,7391,\n\nzqref,k,zqpayee\nzqa,1,zqb\n", ""),
        table("looks like a full row", "7391,zqa\nk,v\n1,zqb\n2,zqc\n", ""),
        table("skip_lines", "k,v\n1,zqa\n", "columns: [k, v]"),
        table("field", "1,zqa,zqb\n2,zqc,zqd\n", "columns: [k, v]"),
        table("delimiter", "k;zqv\nzqa;zqb\n", "delimiter: ','"),
        table("skip_rows", "k,x,y\nzqid,zqkg,zqcm\n" + rows(9, "%d,2,3\n"), ""),
        table("3 fields", PLAIN + "3,zqc,zqd\n", ""),
        table("1 field where", PLAIN + "zqc\n4,zqd\n", ""),
        table("row_name", "k,zqv\n" + rows(9, "zq%d,1,zqa\n"), ""),
        table("follows a closing quote", PLAIN + "3,\"zqc\"zqd\n", ""),
        table("quote", PLAIN + "3,\"zqc\n4,zqd\n", ""),
        table(
            "max_record_bytes", PLAIN + "3," + "zq".repeat(5000) + "\n", "max_record_bytes: 2000"),
        table("encoding", PLAIN + "3,zqé\n", "encoding: US-ASCII"),
        table("does not fit", PLAIN, "types: {v: integer}"),
        table("decimal comma", "k,v\n1,\"7391,5\"\n", "types: {v: decimal}"),
        table("day or the month", "k,v\n1,01/02/7391\n", "types: {v: date}"),
        table("fraction", "k,v\n1,7391-01-01 00:00:00.1234567\n", "types: {v: timestamp}"),
        table(
            "zones",
            "k,v\n1,7391-01-01 12:00 ZQT\n",
            "types: {v: {type: timestamp, pattern: 'yyyy-MM-dd HH:mm z'}}"),
        table("footer", "k,v\n1,7000\n2,391\nTotal zq,7391\n", ""),
        table("footer", PLAIN + "\nzq exported by zqann\n", ""),
        table("footer", PLAIN + "3,zqc\n", "footer: ['END']"),
        table("add up to", "k,v\n1,7391\nT,17391\n", "footer: ['T,{sum v}']"),
        table("footer", "H|zq1\n" + rows(3, "D|%d|zqa\n") + "T|3\n", "columns: [t, k, v]"),
        table("differ in", "k,v\nzq1,zqa\nzq1,zqb\n", "unique: {by: [k]}"),
        table("a column is empty", "k,s,v\nzq1,,zqa\nzq1,,zqb\n", "unique: {by: [k, s]}"),
        table("another letter case", "k,v\n1,OPEN\n2,zqa\n3,x\n", "where: {v: [x, open]}"),
        table("not one complete JSON object", "{\"k\":1}\n{\"k\":zqa}\n", "format: jsonl"),
        table("twice", "{\"k\":1}\n{\"k\":2,\"zqf\":1,\"zqf\":2}\n", "format: jsonl"),
        table(
            "not in the first lines",
            rows(1000, "{\"k\":%d}\n") + "{\"k\":1,\"zqf\":1}\n",
            "format: jsonl"),
        table("array", "[{\"k\":\"zqa\"}]\n", "format: jsonl"),
        table("footer", "{\"k\":1}\n{\"zqtrailer\":\"trailer zq\"}\n", "format: jsonl"),
        table("apostrophe", "_file,_line,_reason,k\na,1,b,'=zq\n", ""),
        table("Parquet", PLAIN, "format: parquet"),
        table("l.csv", PLAIN, "format: xlsx"),
        join("ignore-case", "k\nZQa\n", "k\nzqa\n", ON),
        join("merge distinct", "k\nZQa\n", "k\nzqa\nzqb\nZQB\n", ON),
        join("left_prefix", "k\nZQ-001\nZQ-002\n", RIGHT, ON),
        join("unreadable", "k\nzqa\n1\n", RIGHT, "on: ['k:number']"),
        join("left_pattern", "k\n01/02/7391\n", "k\n7391-02-01\n", "on: ['k:date']"),
        join("one-to-one", "k\nzqa\n", "k\nzqa\nzqa\n", ON + ", checks: {cardinality: one-to-one}"),
        join("max_unmatched", "k\n1\nzqa\n", RIGHT, ON + ", checks: {max_unmatched_left: 0}"),
        join("repeat", "k,w\nzqa,zqb\nzqa,zqc\n", "k,w\nzqa,zqb\n", ON + ", compare: all"),
        join("ignore-case", "k,w\n1,ZQP\n", RIGHT, ON + ", compare: all"),
        join(
            "max_different",
            "k,w\n1,7391\n",
            "k,w\n1,17391\n",
            ON + ", compare: ['w:number'], checks: {max_different: 0}"),
        join("types", "k,t\nzqa,7391\n", "k,a,b\nzqa,7391,17391\n", asOf));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("faults")
  void reportHoldsNoValue(String said, String left, String table, String right, String join)
      throws IOException {
    Desk desk = new Desk(folder).put("l.csv", left).put("r.csv", right).job(table, join, "");

    assertNoMarkInTheReport(desk, said);
  }

  /** Writes a file, whose format tagjoin tells from its name. */
  private interface Content {
    void writeTo(Path file) throws Exception;
  }

  /** Each entry is a name and a text. */
  private static Content zip(String... entries) {
    return file -> {
      try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
        zip.setLevel(Deflater.NO_COMPRESSION);
        for (int i = 0; i < entries.length; i += 2) {
          zip.putNextEntry(new ZipEntry(entries[i]));
          zip.write(entries[i + 1].getBytes(UTF_8));
        }
      }
    };
  }

  /** The sheet "zqsheet" holds the rows of PLAIN, and then gets the change. */
  private static Content workbook(Consumer<XSSFSheet> change) {
    return file -> {
      try (XSSFWorkbook book = new XSSFWorkbook();
          OutputStream out = Files.newOutputStream(file)) {
        change.accept(fill(book.createSheet("zqsheet")));
        book.write(out);
      }
    };
  }

  private static XSSFSheet fill(XSSFSheet sheet) {
    for (String line : PLAIN.lines().toList()) {
      XSSFRow row = sheet.createRow(sheet.getPhysicalNumberOfRows());
      for (String value : line.split(",", -1)) {
        row.createCell(row.getPhysicalNumberOfCells()).setCellValue(value);
      }
    }
    return sheet;
  }

  private static Content parquet(String query) {
    return file -> {
      try (Duck duck = new Duck()) {
        duck.execute("copy (%s) to '%s' (compression uncompressed)".formatted(query, file));
      }
    };
  }

  /** Changes some of the file's bytes, which are read as Latin-1. */
  private static Content with(Content content, String old, String replacement) {
    return file -> {
      content.writeTo(file);
      Files.writeString(
          file, Files.readString(file, ISO_8859_1).replaceFirst(old, replacement), ISO_8859_1);
    };
  }

  static Stream<Arguments> faultsInContainers() {
    Content sound = workbook(sheet -> {});
    Content table = parquet("select 1 k, 'zqa' v");
    return Stream.of(
        arguments("checksum", "l.zip", "", with(zip("a.csv", PLAIN), "zqb", "zqc")),
        arguments("3 fields", "l.zip", "", zip("a.csv", PLAIN + "3,zqc,zqd\n")),
        arguments("b.csv", "l.zip", "", zip("a.csv", PLAIN, "b.csv", HEADLESS)),
        arguments(
            "l.zip", "l.zip", "", (Content) file -> Files.writeString(file, "PK\3\4" + PLAIN)),
        arguments(
            "zqother",
            "l.xlsx",
            "",
            workbook(sheet -> fill(sheet.getWorkbook().createSheet("zqother")))),
        arguments("zqsheet", "l.xlsx", "sheet: none", sound),
        arguments("does not fit", "l.xlsx", "types: {v: integer}", sound),
        arguments(
            "header is missing", "l.xlsx", "", workbook(sheet -> sheet.removeRow(sheet.getRow(0)))),
        arguments(
            "merged_cells",
            "l.xlsx",
            "",
            workbook(sheet -> sheet.addMergedRegion(CellRangeAddress.valueOf("B2:B3")))),
        arguments(
            "formula",
            "l.xlsx",
            "",
            workbook(sheet -> sheet.getRow(1).createCell(1).setCellFormula("\"zq\"&7391"))),
        arguments(
            "footer",
            "l.xlsx",
            "",
            workbook(sheet -> sheet.createRow(4).createCell(0).setCellValue("Exported by zqann"))),
        arguments("l.xlsx", "l.xlsx", "", zip("_rels/.rels", "<zqa><zqb></zqa>")),
        arguments(
            "l.xlsx",
            "l.xlsx",
            "",
            zip(
                "_rels/.rels",
                "<Relationships><Relationship Id='zq' Type='x/officeDocument'"
                    + " Target='zq.xml'/></Relationships>")),
        arguments("does not fit", "l.parquet", "types: {v: integer}", table),
        arguments("not UTF-8", "l.parquet", "", with(table, "zqa", "zq\u00ff")),
        arguments("infinity", "l.parquet", "", parquet("select 1 k, 'zqa' v, date 'infinity' d")),
        arguments("no column", "l.parquet", "", parquet("select 7391 zqk")),
        arguments("damaged", "l.parquet", "", with(parquet("select 1 k, 'a' zqv"), "zqv", "zqw")));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("faultsInContainers")
  void reportHoldsNoValueFromAContainer(String said, String name, String table, Content content)
      throws Exception {
    Desk desk = new Desk(folder).put("r.csv", RIGHT).job(table, ON, "");
    desk.put("job.yaml", Files.readString(desk.path("job.yaml")).replace("l.csv", name));
    content.writeTo(desk.path(name));

    assertNoMarkInTheReport(desk, said);
  }

  private static void assertNoMarkInTheReport(Desk desk, String said) throws IOException {
    desk.run("--report", desk.path("report.json")).says(said);

    // Digests and the temporary folder's name hold digits by chance.
    assertThat(Files.readString(desk.path("report.json")).replaceAll("[0-9a-f]{8,}", ""))
        .contains("\"status\"")
        .doesNotContainIgnoringCase("zq")
        .doesNotContain("7391");
  }
}
