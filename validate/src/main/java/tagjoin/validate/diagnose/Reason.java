package tagjoin.validate.diagnose;

import java.util.Locale;

/** Why a row has no partner. A row gets the first reason that applies. */
public enum Reason {
  NULL_KEY("The key is empty or null."),
  UNREADABLE("The key is compared as a number or a date, but cannot be read as one."),
  PARTNER_FILTERED("Its only partners were filtered out by where."),
  TOO_EARLY("The other side has this key, but only from a later time on."),
  EXPIRED("The other side has this key, but its row had ended by then."),
  UNUSED("The other side has this key, but not at a time when this row is valid."),
  LETTER_CASE("The other side has this key in another letter case."),
  NUMBER_FORMAT("The other side writes the same number another way."),
  DATE_FORMAT("The other side writes the same date another way."),
  SPELLING(
      "The other side differs only in accents, punctuation, spaces, leading zeros or invisible"
          + " characters."),
  ABSENT("The other side has nothing like this key.");

  private final String word = name().toLowerCase(Locale.ROOT);
  private final String meaning;

  Reason(String meaning) {
    this.meaning = meaning;
  }

  public String meaning() {
    return meaning;
  }

  @Override
  public String toString() {
    return word;
  }
}
