package tagjoin.report.page;

import tagjoin.validate.diagnose.Reason;

/**
 * Explains the names that tagjoin gives to reasons and stages, for a reader who has not seen the
 * manual. A name that is not listed here is shown without an explanation.
 */
final class Glossary {
  private Glossary() {}

  /**
   * A category of rows.
   *
   * @param name as in {@code _report.json} and the {@code _reason} column; also its CSS class
   */
  record Term(String name, String label, String meaning) {}

  static Term unmatched(Reason reason) {
    return new Term(reason.toString(), reason.label(), reason.meaning());
  }

  /** Says how two compared cells differ, given the {@code _reason} in {@code _different}. */
  static String difference(String reason, String left, String right) {
    return switch (reason) {
      case "value" -> "Different value";
      case "left_null" -> "Null only in " + left;
      case "right_null" -> "Null only in " + right;
      case "unreadable" -> "Not readable as a number or date";
      case "letter_case" -> "Only the case differs";
      case "number_format" -> "Same number, written differently";
      case "date_format" -> "Same date, written differently";
      case "spelling" -> "Only accents, punctuation, spaces or the like differ";
      default -> reason;
    };
  }

  static String rejected(String reason) {
    return switch (reason) {
      case "too_few_fields" -> "Fewer fields than the table has columns";
      case "too_many_fields" -> "More fields than the table has columns";
      case "bad_quote" -> "Text after a closing quote";
      case "repeated_header" -> "The header line again";
      case "apostrophe" -> "A leading apostrophe that may not be part of the value";
      case "wrong_type" -> "A value that does not fit its column's type";
      case "ends_before_start" -> "A validity period that ends before it starts";
      case "bad_json" -> "Not a readable JSON object";
      case "new_field" -> "A JSON field that is not among the table's columns";
      default -> "";
    };
  }

  static String stage(String name) {
    return switch (name) {
      case "ingest" -> "Reading the input files";
      case "join" -> "Joining the tables";
      case "validate" -> "Verifying the result";
      case "publish" -> "Moving the output into place";
      default -> "";
    };
  }
}
