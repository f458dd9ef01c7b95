package tagjoin.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The page in real Chromium. */
class PageIT {
  private static final String IMAGE = "<img src=x onerror=document.title='ran'>";
  private static final String SCRIPT = "</code><script>document.title='ran'</script>";

  @TempDir Path folder;
  private Desk desk;
  private ChromeDriver browser;

  @BeforeEach
  void open() throws IOException {
    Optional<File> chromium = Programs.onPath("chromium", "chromium-browser");
    Optional<File> driver = Programs.onPath("chromedriver");
    assumeTrue(
        chromium.isPresent() && driver.isPresent(), "needs chromium and chromedriver on the PATH");
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(chromium.get())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of("performance", "ALL"));
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(driver.get()).build(), options);

    desk = new Desk(folder);
    desk.put(
        "l.csv",
        List.of("k", "v"),
        List.of(
            List.of("1", "private"),
            List.of(IMAGE, "private"),
            List.of(SCRIPT, "private"),
            List.of("private")));
    desk.put(
        "r.csv",
        List.of("k", "w"),
        List.of(List.of("1", "private"), List.of(IMAGE.toUpperCase(Locale.ROOT), "private")));
  }

  @AfterEach
  void close() {
    if (browser != null) {
      browser.quit();
    }
  }

  private String text(String selector) {
    return browser.findElements(By.cssSelector(selector)).stream()
        .map(WebElement::getText)
        .collect(joining("\n"));
  }

  private void usePhone(int width) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 640, "deviceScaleFactor", 1, "mobile", true));
  }

  /** More than the screen's width if the page scrolls sideways. */
  private int pageWidth() {
    return Integer.parseInt(browser.findElement(By.tagName("html")).getDomProperty("scrollWidth"));
  }

  private void unfold(String details) {
    browser.findElement(By.cssSelector(details + " > summary")).click();
  }

  private int top(String selector) {
    return browser.findElement(By.cssSelector(selector)).getRect().getY();
  }

  /** Opens the page without its content security policy too, so that escaping alone must hold. */
  private void openAndSeeNothingRun(String page) throws IOException {
    desk.put(
        "bare.html", Files.readString(desk.path(page)).replaceFirst("<meta http-equiv[^>]*>", ""));
    for (String file : List.of("bare.html", page)) {
      browser.manage().logs().get("performance");
      browser.get(desk.path(file).toUri().toString());

      assertThat(browser.getTitle()).startsWith("test: ");
      assertThat(browser.findElements(By.cssSelector("img, script"))).isEmpty();
      assertThat(browser.manage().logs().get("performance").getAll())
          .map(entry -> entry.getMessage())
          .filteredOn(
              event ->
                  event.contains("\"Network.requestWillBeSent\"")
                      && event.contains("\"documentURL\":\"file:")
                      && !event.contains("\"url\":\"data:"))
          .hasSize(1);
    }
  }

  @Test
  void publishedPageShowsTheFiguresAndHostileKeysAsText() throws IOException {
    desk.job("checks: {max_rejected: 1}", "type: left, on: k", "").run().exits(0);
    openAndSeeNothingRun("out/_report.html");

    assertThat(text("h1")).isEqualTo("Published 3 rows");
    assertThat(text("[data-table=a] h4, [data-table=a] tr.rejected td.n"))
        .isEqualTo("a 4 records read\n1\n25.0%");
    assertThat(text("[data-side=left] td.n:not(.soft)")).isEqualTo("1\n1\n1");
    assertThat(text(".advice")).contains("on: [k:ignore-case]", IMAGE);
    assertThat(text("[data-side=left] .letter_case td")).contains("letter_case", "another case");
    assertThat(browser.findElements(By.id("failed"))).isEmpty();
    assertThat(text(".keys")).contains(SCRIPT, "l.csv:4");
    assertThat(text(".rejects")).contains("too_few_fields", "l.csv:5");
    assertThat(text("body")).doesNotContain("private");
  }

  @Test
  void pageShowsHowManyRowsWaitAndForHowLong() throws IOException {
    Warehouse warehouse = new Warehouse(desk).job("");
    warehouse.night(1, "id,k/private,z", "a").exits(0);
    warehouse.night(3, "id,k/2,a/3,y/4,y", "a").exits(0);
    usePhone(360);

    openAndSeeNothingRun("wh/day=2026-01-03/_report.html");

    assertThat(text("#open .ruled")).contains("Brought from 2026-01-01 1", "next night 3");
    assertThat(text("#open .ages tr"))
        .isEqualToNormalizingWhitespace("New tonight 2 1 day 0 2 days 1");
    List<Integer> bars =
        browser.findElements(By.cssSelector("#open .length i")).stream()
            .map(bar -> bar.getRect().getWidth())
            .toList();
    assertThat(bars)
        .satisfiesExactly(
            two -> assertThat(two).isGreaterThan(bars.get(2)),
            none -> assertThat(none).isZero(),
            one -> assertThat(one).isPositive());
    assertThat(text("[data-side=left] tr.open td.n:not(.soft)")).isEqualTo("3");
    assertThat(text("body")).contains("Rows that wait").doesNotContain("private");
    assertThat(pageWidth()).isEqualTo(360);
  }

  @Test
  void pageShowsWhatEachRuleMatched() throws IOException {
    desk.put("l.csv", "k,amount\nprivate,1.50\nb,2\n")
        .put("r.csv", "k,amount\nprivate,1.5\n")
        .put(
            "job.yaml",
            """
            name: test
            tables:
              a: {path: l.csv, types: {amount: 'decimal(5,2)'}}
              b: {path: r.csv, types: {amount: 'decimal(5,2)'}}
            from: a
            joins: [{table: b, match: [{name: '<b>same', on: [k, amount]}]}]
            output: {path: out}
            """)
        .run()
        .exits(0);
    usePhone(360);

    openAndSeeNothingRun("out/_report.html");

    assertThat(text(".rules tr"))
        .isEqualToNormalizingWhitespace(
            "rule matches a rows a.amount b rows b.amount <b>same 1 1 1.50 1 1.50 unmatched 1 2.00"
                + " 0 0.00");
    assertThat(text("body")).doesNotContain("private", "repeated keys");
    assertThat(pageWidth()).isEqualTo(360);
  }

  @Test
  void comparedPageRanksTheColumnsAndBridgesTheTotals() throws IOException {
    List<String> header = List.of("k", IMAGE, "amount");
    desk.put(
        "l.csv", header, List.of(List.of("1", "private", "10.50"), List.of("2", "private", "1")));
    desk.put(
        "r.csv", header, List.of(List.of("1", "PRIVATE", "10.25"), List.of("2", "Private", "1")));
    desk.job("", "on: k, compare: {all: true, columns: [amount:number]}", "").run().exits(0);
    openAndSeeNothingRun("out/_report.html");

    assertThat(text(".columns code")).isEqualTo(IMAGE + "\namount");
    assertThat(text(".bridge .figure")).isEqualTo("11.50\n11.25\n0.25\n0.00\n0.00\n0.25\n0.00");
    assertThat(text(".advice")).contains("how: ignore-case");
    assertThat(text("body")).doesNotContainIgnoringCase("private");
  }

  @Test
  void blockedPageLeadsWithTheVerdictAndFitsAPhone() throws IOException {
    desk.job("types: {v: integer}", "on: k", "").run().exits(3);
    usePhone(360);
    openAndSeeNothingRun("_tagjoin/out/_report.html");

    assertThat(text("body > :first-child")).contains("Blocked: nothing was published");
    assertThat(text("header + #failed .finding")).contains("l.csv:2");
    assertThat(text("body")).doesNotContain("private");
    assertThat(text(".check.failed code")).isEqualTo("a.max_rejected\na.min_rows");
    assertThat(pageWidth()).isEqualTo(360);
  }

  @Test
  void failureComesFirstAndThePassedChecksAreFoldedAway() throws IOException {
    desk.job("checks: {max_rejected: 1}", "on: k, checks: {max_unmatched_left: 0}", "")
        .run()
        .exits(3);
    openAndSeeNothingRun("_tagjoin/out/_report.html");

    assertThat(
            Stream.of("h1", ".check.failed", ".next", "#warnings", "#advice", "#counts", "#passed")
                .map(this::top)
                .toList())
        .isSorted()
        .doesNotHaveDuplicates();
    assertThat(browser.findElements(By.cssSelector(".check.failed"))).hasSize(1);
    assertThat(text(".check.failed code")).isEqualTo("b.max_unmatched_left");
    for (WebElement link : browser.findElements(By.tagName("a"))) {
      assertThat(browser.findElements(By.cssSelector(link.getDomAttribute("href")))).hasSize(1);
    }
    assertThat(text("body")).doesNotContain("a.min_rows");

    unfold("#passed");

    assertThat(text("#passed code")).contains("a.min_rows").doesNotContain("max_unmatched_left");
  }

  @Test
  void acceptedAndUncheckedChecksAreNotAmongThePassed() throws IOException {
    desk.job("checks: {max_change: 30%}", "on: k", "").run("--accept", "a.max_rejected").exits(0);
    openAndSeeNothingRun("out/_report.html");

    assertThat(text("#warnings .accepted")).contains("Failed", "a.max_rejected", "l.csv:5");
    assertThat(text("#unchecked")).endsWith("could not run");

    unfold("#unchecked");
    unfold("#passed");

    assertThat(text(".unchecked")).contains("Not checked", "a.max_change");
    assertThat(text("#passed code"))
        .contains("a.min_rows")
        .doesNotContain("a.max_rejected", "a.max_change");
  }

  @Test
  void longNamesPathsAndKeysDoNotMakeAPhoneScrollSideways() throws IOException {
    String word = "w".repeat(60);
    String rows = "k,%s\n%s1,%s\n".formatted(word, word, "9".repeat(60));
    desk.put(word + "l.csv", rows + word + "2,1\n" + word + "2,1\nragged\n")
        .put(word + "r.csv", rows + word + "2,2\n" + word + "3,2\n")
        .put(
            "job.yaml",
            """
            name: test
            tables:
              LONGa: {path: LONGl.csv, checks: {max_rejected: 1}}
              LONGb: {path: LONGr.csv}
            from: LONGa
            joins:
              - table: LONGb
                on: k
                compare: [LONG:number]
                checks: {cardinality: many-to-one, max_different: 0}
            output: {path: out}
            """
                .replace("LONG", word))
        .run()
        .exits(3);
    usePhone(375);
    openAndSeeNothingRun("_tagjoin/out/_report.html");
    unfold("#passed");

    assertThat(List.of("#failed", ".bridge", ".keys", ".inputs", "#passed"))
        .allMatch(part -> text(part).contains(word));
    assertThat(pageWidth()).isEqualTo(375);
  }

  @Test
  void morningPageLeadsWithTheDayAndChartsTheLastThirtyNights() throws IOException {
    desk.put(
        "job.yaml",
        "{name: test, tables: {a: {path: l.csv, checks: {max_change: 30%}}, b: {path: r.csv}},"
            + " from: a, joins: [{table: b, on: k}], output: {path: 'wh/${day}'}}");
    for (int day = 1; day <= 31; day++) {
      desk.put("l.csv", "k,v\n" + "1,a\n".repeat(day < 31 ? 100 : 40) + "2,b\n")
          .run("-p", "day=" + LocalDate.of(2026, 1, day))
          .exits(day < 31 ? 0 : 3);
    }
    usePhone(360);
    openAndSeeNothingRun("wh/_tagjoin/2026-01-31/_report.html");

    assertThat(text("header")).contains("Saturday 2026-01-31");
    assertThat(text("#failed")).contains("101", "4 Saturdays", "--accept a.max_change");
    assertThat(text("figcaption b")).isEqualTo("41\n2\n97.6%");
    List<WebElement> bars = browser.findElements(By.cssSelector("figure:first-child rect"));
    assertThat(bars).hasSize(30);
    assertThat(bars.get(0).getRect().getHeight()).isLessThan(bars.get(1).getRect().getHeight() / 2);
    assertThat(bars.get(0).getRect().getX()).isGreaterThan(bars.get(1).getRect().getX());
    assertThat(text(".lost > p") + "|" + text(".idle > p")).contains("1 row lost", "|1 row unused");
    assertThat(text(".inputs")).contains("l.csv for a");
    assertThat(pageWidth()).isEqualTo(360);
  }
}
