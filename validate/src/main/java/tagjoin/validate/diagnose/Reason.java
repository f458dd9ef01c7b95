package tagjoin.validate.diagnose;

import java.util.Locale;

/** Why a row has no partner. A row gets the first reason that applies. */
public enum Reason {
  NULL_KEY("No key", "A key column is empty or null."),
  UNREADABLE("Unreadable key", "The join expects a number or a date, and this is not one."),
  PARTNER_FILTERED(
      "Match was filtered out",
      "The other table had this key, but its 'where' filter removed those rows."),
  TOO_EARLY(
      "Too early",
      "The other table has this key, but its first version starts after this row's time."),
  EXPIRED(
      "Version expired",
      "The other table has this key, but its version had ended, or was too old, at this"
          + " row's time."),
  UNUSED(
      "Version not used",
      "The other table has this key, but only at times when this version was not valid."),
  AMBIGUOUS(
      "Several candidates",
      "The row had more than one candidate, or another row had the same one."),
  SUM_DIFFERS("Sum differs", "The other table has this key, but the amounts do not add up."),
  TOO_FAR("Outside the window", "The other table has this key, but not within the rule's window."),
  LETTER_CASE("Case differs", "The other table has this key in another case, like ab and AB."),
  NUMBER_FORMAT(
      "Number format differs", "The other table writes this number differently, like 007 and 7."),
  DATE_FORMAT(
      "Date format differs",
      "The other table writes this date differently, like 2024/1/31 and 31 Jan 2024."),
  SPELLING(
      "Spelling differs",
      "The other table has this key, apart from accents, punctuation, spaces, leading"
          + " zeros or invisible characters."),
  ABSENT("Not found", "No similar key was found in the other table.");

  private final String word = name().toLowerCase(Locale.ROOT);
  private final String label;
  private final String meaning;

  Reason(String label, String meaning) {
    this.label = label;
    this.meaning = meaning;
  }

  public String label() {
    return label;
  }

  /** Explains it to a reader who has not seen the manual. */
  public String meaning() {
    return meaning;
  }

  @Override
  public String toString() {
    return word;
  }
}
