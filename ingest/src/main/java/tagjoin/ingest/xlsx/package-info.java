/**
 * Reads one sheet of a workbook as CSV text, so that all of CSV's checks apply to it. Start with
 * {@link XlsxFormat}.
 *
 * <pre>
 * WorkbookParts ─▶ XmlPart ─▶ SheetReader ─▶ CellText ─▶ SheetText ─▶ CsvRecords ─▶ MergedRows
 * the zip          one part   rows of cells  a value     lines        a row's fate  merged_cells
 * </pre>
 *
 * <p>{@code Workbook} holds what all sheets share. A sheet lists its merged cells after its rows,
 * so sniffing reads it through once, into an {@code Outline}, and places the table in a {@code
 * Grid}.
 *
 * <p>Commons Compress unpacks the zip, Aalto parses the XML, and the cells are read here. Each
 * streaming library for workbooks that was tried misreads some cells, for example by joining a
 * phonetic hint to its text. docs/architecture.md lists the cases.
 */
package tagjoin.ingest.xlsx;
