package tagjoin.report.page;

import tagjoin.validate.diagnose.Reason;

/**
 * Explains the names that tagjoin gives to checks and reasons, for a reader who has not seen the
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
    String name = reason.toString();
    return switch (reason) {
      case NULL_KEY -> new Term(name, "No key", "A key column is empty or null.");
      case UNREADABLE ->
          new Term(
              name, "Unreadable key", "The join expects a number or a date, and this is not one.");
      case PARTNER_FILTERED ->
          new Term(
              name,
              "Match was filtered out",
              "The other table had this key, but its 'where' filter removed those rows.");
      case TOO_EARLY ->
          new Term(
              name,
              "Too early",
              "The other table has this key, but its first version starts after this row's time.");
      case EXPIRED ->
          new Term(
              name,
              "Version expired",
              "The other table has this key, but its version had ended, or was too old, at this"
                  + " row's time.");
      case UNUSED ->
          new Term(
              name,
              "Version not used",
              "The other table has this key, but only at times when this version was not valid.");
      case LETTER_CASE ->
          new Term(
              name,
              "Case differs",
              "The other table has this key in another case, like ab and AB.");
      case NUMBER_FORMAT ->
          new Term(
              name,
              "Number format differs",
              "The other table writes this number differently, like 007 and 7.");
      case DATE_FORMAT ->
          new Term(
              name,
              "Date format differs",
              "The other table writes this date differently, like 2024/1/31 and 31 Jan 2024.");
      case SPELLING ->
          new Term(
              name,
              "Spelling differs",
              "The other table has this key, apart from accents, punctuation, spaces, leading"
                  + " zeros or invisible characters.");
      case ABSENT -> new Term(name, "Not found", "No similar key was found in the other table.");
    };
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

  /** Says what a check such as {@code orders.min_rows} looks at, whatever its result. */
  static String check(String name) {
    int dot = name.lastIndexOf('.');
    String table = name.substring(0, Math.max(dot, 0));
    return switch (name.substring(dot + 1)) {
      case "coverage" -> "Complete reading of the files of " + table;
      case "footer" -> "Footer line of " + table;
      case "min_rows" -> "Minimum row count of " + table;
      case "max_rejected" -> "Limit on malformed rows in " + table;
      case "max_dropped" -> "Limit on rows that deduplication removes from " + table;
      case "max_filtered" -> "Limit on rows filtered out of " + table;
      case "max_change" -> "Size of " + table + " compared with earlier runs";
      case "repeated_files" -> "Files of " + table + " delivered twice";
      case "fresh" -> "New data in " + table + " since the last run";
      case "unique" -> "Verification of the deduplication of " + table;
      case "max_unmatched_left" -> "Limit on rows with no match in " + table;
      case "max_unmatched_right" -> "Limit on rows of " + table + " with no match";
      case "cardinality" -> "Repeated keys in the join with " + table;
      case "max_different" -> "Limit on rows that differ from their match in " + table;
      case "match_rate" ->
          "Share of rows with a match in " + table + ", compared with earlier runs";
      case "proof" -> "Verification of the join with " + table;
      case "columns" -> "Output columns compared with the last run";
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
