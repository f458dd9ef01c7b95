package tagjoin.validate.diagnose;

import java.util.Locale;

/** Why a row has no partner. A row gets the first reason that applies. */
public enum Reason {
  /** The key is empty or null. */
  NULL_KEY,
  /** The key is no number or date, as the comparison needs. */
  UNREADABLE,
  /** Its only partners were taken out by where. */
  PARTNER_FILTERED,
  /** The other side has this key, but only from a later time on. */
  TOO_EARLY,
  /** The other side has this key, but its row had ended by then. */
  EXPIRED,
  /** The other side has this key, but not while this row is valid. */
  UNUSED,
  /** The other side has this key in another letter case. */
  LETTER_CASE,
  /** The other side writes the same number another way. */
  NUMBER_FORMAT,
  /** The other side writes the same date another way. */
  DATE_FORMAT,
  /**
   * The other side differs only in accents, punctuation, spaces, leading zeros or invisible
   * characters.
   */
  SPELLING,
  /** The other side has nothing like this key. */
  ABSENT;

  private final String word = name().toLowerCase(Locale.ROOT);

  @Override
  public String toString() {
    return word;
  }
}
