package tagjoin.formats.csv;

import org.jspecify.annotations.Nullable;

/**
 * The punctuation of a CSV file.
 *
 * @param padded whether a space after the delimiter belongs to it
 * @param quote one character, or empty if quotes are plain text
 * @param escape as the job file gives it; see {@link Escape}
 */
public record Dialect(String delimiter, boolean padded, String quote, @Nullable String escape) {
  /**
   * Makes a reader return each line as one value. The delimiter is a control character, which no
   * line of text has.
   */
  public static final Dialect LINES = new Dialect("\u001e", false, "", null);

  public static Dialect of(char delimiter) {
    return new Dialect(String.valueOf(delimiter), false, "\"", null);
  }

  public Dialect withEscape(@Nullable String other) {
    return new Dialect(delimiter, padded, quote, other);
  }

  /** Whether one ASCII byte ends a field and nothing escapes it. */
  public boolean isSimple() {
    return delimiter.length() == 1 && delimiter.charAt(0) < 0x80 && escape == null;
  }

  /** The quote, or a byte that is never in UTF-8 if there is none. */
  public byte quoteByte() {
    return quote.isEmpty() ? (byte) 0xC0 : (byte) quote.charAt(0);
  }
}
