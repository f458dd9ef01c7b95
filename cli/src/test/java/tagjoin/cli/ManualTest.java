package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tagjoin.common.message.ErrorCode;

/**
 * The manual has no dead link, and its reference lacks no setting. {@code ManualIT} runs its
 * commands.
 */
class ManualTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern LINK = Pattern.compile("]\\(([^)\\s]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");
  private static final Pattern CODE = Pattern.compile("`([^`\\n]+)`");

  private static List<Path> pagesIn(String folder) throws IOException {
    try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
      return files.filter(file -> file.toString().endsWith(".md")).toList();
    }
  }

  /** Finds a pattern's first group in a page, outside its code blocks. */
  private static List<String> find(Pattern pattern, Path page) throws IOException {
    String prose = Files.readString(page).replaceAll("(?ms)^```.*?^```$", "");
    return pattern.matcher(prose).results().map(match -> match.group(1)).toList();
  }

  /** The anchors that GitHub gives a page's headings. */
  private static List<String> anchorsOf(Path page) throws IOException {
    return find(HEADING, page).stream()
        .map(
            heading ->
                heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  @Test
  void everyLinkLeadsToAFileAndAHeading() throws IOException {
    List<Path> pages = new ArrayList<>(pagesIn("docs"));
    pages.addAll(List.of(ROOT.resolve("README.md"), ROOT.resolve("CHANGELOG.md")));
    List<String> dead = new ArrayList<>();

    for (Path page : pages) {
      for (String link : find(LINK, page)) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        if (!Files.exists(target) || (parts.length == 2 && !anchorsOf(target).contains(parts[1]))) {
          dead.add(page + ": " + link);
        }
      }
    }

    assertThat(dead).isEmpty();
  }

  @Test
  void readmeLinksToEveryPage() throws IOException {
    assertThat(find(LINK, ROOT.resolve("README.md")).stream().map(ROOT::resolve))
        .containsAll(pagesIn("docs"));
  }

  @Test
  void referenceNamesEverySettingAndChoiceOfTheSchema() throws IOException {
    Set<String> wanted = new TreeSet<>();
    addNames(
        JsonParser.parseString(Files.readString(ROOT.resolve("conf/job.schema.json"))), wanted);
    // The reference gives the decimal and thousands marks in words.
    wanted.removeIf(choice -> choice.length() == 1);
    assertThat(wanted).contains("tables", "max_unmatched_right", "first_year", "many-to-one");

    for (Path page : pagesIn("docs/reference")) {
      find(CODE, page).forEach(code -> List.of(code.split("[^\\w-]+")).forEach(wanted::remove));
    }

    assertThat(wanted).isEmpty();
  }

  private static void addNames(JsonElement schema, Set<String> names) {
    if (schema.isJsonArray()) {
      schema.getAsJsonArray().forEach(item -> addNames(item, names));
    } else if (schema.isJsonObject()) {
      for (Map.Entry<String, JsonElement> entry : schema.getAsJsonObject().entrySet()) {
        if (entry.getKey().equals("properties")) {
          names.addAll(entry.getValue().getAsJsonObject().keySet());
        } else if (entry.getKey().equals("enum")) {
          entry.getValue().getAsJsonArray().forEach(choice -> names.add(choice.getAsString()));
        }
        addNames(entry.getValue(), names);
      }
    }
  }

  @Test
  void everyErrorCodeHasACauseAndANextMove() throws IOException {
    for (String page : List.of("docs/reference/report.md", "docs/guides/schedulers.md")) {
      assertThat(find(CODE, ROOT.resolve(page)))
          .containsAll(Stream.of(ErrorCode.values()).map(String::valueOf).toList());
    }
  }
}
