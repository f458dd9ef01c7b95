package tagjoin.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tagjoin.system.support.Installed;
import tagjoin.system.support.ManualPage;

/** The manual's commands, run from the package, print what its pages show. */
class ManualIT {
  /** Gives a page what the folder of the package, or of a checkout, has. */
  private static final String SET_UP =
      "cp -r \"$PACKAGE/conf\" . && chmod -R u+w conf && ln -s \"$PACKAGE/bin/tagjoin\" . || exit"
          + " 1\n";

  @TempDir Path folder;

  static List<String> pages() throws Exception {
    List<String> pages = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Installed.home())) {
      for (Path file : files.filter(path -> path.toString().endsWith(".md")).sorted().toList()) {
        if (new ManualPage(Files.readString(file)).hasSteps()) {
          pages.add(Installed.home().relativize(file).toString());
        }
      }
    }
    assertThat(pages).contains("README.md", "docs/guides/nightly-job.md", "docs/reference/keys.md");
    return pages;
  }

  private List<String> differences(String markdown) throws Exception {
    ManualPage page = new ManualPage(markdown);
    return page.differences(new Installed(folder).bash(SET_UP + page.script()).exits(0).out());
  }

  @ParameterizedTest
  @MethodSource("pages")
  void commandsPrintWhatThePageShows(String page) throws Exception {
    assertThat(differences(Files.readString(Installed.home().resolve(page)))).isEmpty();
  }

  @Test
  void wrongOutputAHiddenFailureAndAStaleExampleAreEachFound() throws Exception {
    String page =
        """
        ```console
        $ seq 3
        1
        …
        $ seq 4
        …
        3
        $ false
        $ ! true
        $ echo $?
        1
        ```

        **`conf/examples/data/dept.txt`**
        ```csv
        10,ACCOUNTING,PARIS
        ```
        """;

    assertThat(differences(page))
        .satisfiesExactly(
            wrong -> assertThat(wrong).contains("$ seq 4"),
            failed -> assertThat(failed).contains("$ false", "exits 1"),
            stale -> assertThat(stale).contains("PARIS", "NEW YORK"));
  }
}
