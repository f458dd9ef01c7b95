package tagjoin.system.support;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The files and commands of one page of the manual, as a script. docs/contributing.md says how a
 * page marks them.
 */
public final class ManualPage {
  private static final Pattern BLOCK =
      Pattern.compile(
          "(?:^\\*\\*`([^`\\n]+)`\\*\\*\\n)?^```(\\w*)\\n(.*?)^```$",
          Pattern.MULTILINE | Pattern.DOTALL);
  private static final Pattern END_OF_A_STEP =
      Pattern.compile("(.*?)@@exit (\\d+)\\n", Pattern.DOTALL);
  private static final String SHOW_EXIT_CODE = "echo $?";

  /** A command, and the output that the page shows for it. */
  private record Step(String command, String shown) {}

  private final List<Step> steps = new ArrayList<>();

  public ManualPage(String markdown) {
    Set<String> saved = new HashSet<>();
    for (Matcher block = BLOCK.matcher(markdown); block.find(); ) {
      String file = block.group(1);
      if (file != null) {
        // A file that is there before the page first shows it has come with the package.
        String save = "mkdir -p \"$(dirname %1$s)\" && cat > %1$s".formatted(file);
        String command =
            saved.add(file)
                ? "if [ -e %1$s ]; then diff - %1$s; else %2$s; fi".formatted(file, save)
                : save;
        steps.add(new Step(command + " <<'@@END'\n" + block.group(3) + "@@END", ""));
      } else if (block.group(2).equals("console")) {
        Pattern.compile("(?m)^\\$ ")
            .splitAsStream(block.group(3))
            .filter(step -> !step.isEmpty())
            .map(step -> step.split("\n", 2))
            .forEach(step -> steps.add(new Step(step[0], step[1])));
      }
    }
  }

  public boolean hasSteps() {
    return !steps.isEmpty();
  }

  /**
   * Returns a script for bash that runs the steps in one shell, and prints each one's exit code
   * after its output.
   */
  public String script() {
    return steps.stream()
        .map(
            step ->
                step.command() + "\nstep_exit=$?; echo \"@@exit $step_exit\"; (exit $step_exit)\n")
        .collect(Collectors.joining("", "exec 2>&1\n", "true"));
  }

  /** Compares what the script printed with the page, and describes each step that differs. */
  public List<String> differences(String printed) {
    List<String> differences = new ArrayList<>();
    Matcher result = END_OF_A_STEP.matcher(printed);
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      if (!result.find()) {
        return List.of("The script ended at: " + step.command());
      }
      boolean mayFail = i + 1 < steps.size() && steps.get(i + 1).command().equals(SHOW_EXIT_CODE);
      if (!matches(step.shown(), result.group(1)) || !(mayFail || result.group(2).equals("0"))) {
        differences.add(
            "%n$ %s%nThe page shows:%n%sIt exits %s, and prints:%n%s"
                .formatted(step.command(), step.shown(), result.group(2), result.group(1)));
      }
    }
    return differences;
  }

  private static boolean matches(String shown, String printed) {
    String pattern =
        List.of(shown.split("(?m)^…$", -1)).stream()
            .map(part -> Pattern.quote(words(part)))
            .collect(Collectors.joining(".*"));
    return words(printed).matches(pattern);
  }

  private static String words(String text) {
    return text.replaceAll("\\d+\\.\\d s\\b", "0.0 s").replaceAll("\\s+", " ").strip();
  }
}
