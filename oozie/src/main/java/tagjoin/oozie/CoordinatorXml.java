package tagjoin.oozie;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Fits {@code coordinator.xml} to a job's dated inputs. With one dated folder it stays as it is.
 */
final class CoordinatorXml {
  private static final Pattern DATASET =
      Pattern.compile("(?s) *<dataset name=\"input1\".*?</dataset>\n");
  private static final Pattern DATA_IN =
      Pattern.compile("(?s) *<data-in name=\"input1\".*?</data-in>\n");
  private static final Pattern INPUT_EVENTS =
      Pattern.compile("(?s) *<input-events>.*?</input-events>\n");

  private CoordinatorXml() {}

  /** {@code isFile} says for each input whether it is one file, whose presence is its flag. */
  static String forInputs(List<Boolean> isFile) throws IOException {
    String xml =
        repeat(DATA_IN, repeat(DATASET, Deployer.resource("coordinator.xml"), isFile), isFile);
    return isFile.isEmpty() ? INPUT_EVENTS.matcher(xml).replaceFirst("") : xml;
  }

  private static String repeat(Pattern element, String xml, List<Boolean> isFile) {
    return element
        .matcher(xml)
        .replaceFirst(
            found ->
                Matcher.quoteReplacement(
                    IntStream.range(0, isFile.size())
                        .mapToObj(
                            i ->
                                found
                                    .group()
                                    .replace("input1", "input" + (i + 1))
                                    .replace("${doneFlag}", isFile.get(i) ? "" : "${doneFlag}"))
                        .collect(joining())));
  }
}
