package tagjoin.data.text;

import java.util.Set;

/**
 * The words that people and programs write in a cell that has no value, as {@link Texts#caseless}
 * gives them.
 */
public final class NoValueWords {
  public static final Set<String> ALL =
      Set.of("\\n", "na", "n/a", "#n/a", "null", "nan", "none", "-", "?");

  private NoValueWords() {}
}
