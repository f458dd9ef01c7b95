package tagjoin.cli.command;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.common.message.TextTable;
import tagjoin.pipeline.keys.KeyGuesses;
import tagjoin.spec.KeySpec;
import tagjoin.spec.Side;

/** What {@code join} and {@code diff} say when they are given no key. */
final class KeyHint {
  private KeyHint() {}

  /** Prints the likely keys, and returns the failure for the caller to throw. */
  static TagjoinException tell(KeyGuesses guesses, Terminal terminal) {
    if (guesses.best().isEmpty()) {
      return TagjoinException.wrongJob(
          "--on is missing, and no columns look like a key. The left has %s, and the right %s. Add"
              + " --on LEFT=RIGHT to the command.",
          Message.values(guesses.columns(Side.LEFT)), Message.values(guesses.columns(Side.RIGHT)));
    }
    terminal.say(
        (guesses.sawAll() ? "These" : "In the first rows, these") + " columns look like a key:");
    TextTable lines = new TextTable("", "");
    guesses.best().forEach(guess -> lines.add(option(guess.on()), guess.evidence()));
    lines.lines().skip(1).forEach(terminal::say);
    return TagjoinException.wrongJob(
        "--on is missing. Add one of the suggested keys to the command.");
  }

  /**
   * Spells a key as {@code --on}, or as {@code --set} if a name has punctuation that would be
   * misread.
   */
  private static String option(List<KeySpec> on) {
    List<String> entries = new ArrayList<>();
    for (KeySpec key : on) {
      String left = key.left().name();
      String right = key.right().name();
      if (StringUtils.containsAny(left + right, ",=:\"") || left.startsWith("-")) {
        String yaml = on.stream().map(each -> each.asYaml(null)).collect(joining(", ", "[", "]"));
        return SettingChange.ofJoin("on", yaml).alone().forCommand();
      }
      entries.add(left.equals(right) ? left : left + "=" + right);
    }
    return "--on " + Phrases.asOneWord(String.join(",", entries));
  }
}
