package tagjoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Others may read the JSON report and Oozie's screen. This test reads the source, and fails if text
 * from a user's file can get there other than through {@code Message.value}, {@code key} or {@code
 * name}, which withhold it. A failure lists the lines that the text passes through.
 */
class FileTextTest {
  private static final String OURS = "tagjoin[a-z.]+";

  /** Where a file's bytes become text, and where text that was withheld comes out again. */
  private static final Predicate<ExecutableElement> SOURCES =
      matching(
          "java\\.lang\\.String#String\\((byte|char).*",
          "(org\\.apache\\.(commons\\.csv|parquet\\.(io|schema))"
              + "|com\\.fasterxml|com\\.google\\.gson\\.stream|javax\\.xml)\\..*",
          "java\\.lang\\.Throwable#getMessage.*",
          OURS + "Message#(text|keysOnly|forCommand)\\(\\)");

  private static final Predicate<ExecutableElement> STOPS =
      matching(
          OURS + "Message#withoutValues\\(\\)",
          // A Column comes from a header in which the job's names were found. Reports list those.
          OURS + "Column#name\\(\\)",
          // What a file system or the JVM says.
          OURS + "Causes#ofTheSystem.*",
          // These take only punctuation from the file: a separator, and the marks in a date.
          OURS + "Dialect#delimiter\\(\\)",
          OURS + "Notation#pattern\\(\\)",
          // The job's own setting, but in the copy that PrefixAdvice prints through Message.ofKeys.
          OURS + "KeySpec#asLongForm.*",
          // The name of a file in a zip, which reports list like that of any other input file.
          OURS + "ZipRecords#nameOf.*",
          // The file and the line that a receipt gives for a row.
          OURS + "(Listing|ReceiptTable)#placeOf.*",
          // The text of a job file or of a report.
          OURS + "Storage#readText.*");

  private static final Predicate<ExecutableElement> SINKS =
      matching(
          OURS + "Message#of\\(.*",
          OURS + "TagjoinException#(broken|wrongJob|unfitData).*",
          OURS + "Report(\\.\\w+)?#[A-Z].*",
          OURS + "FileLine#FileLine.*",
          "java\\.io\\.\\w*Exception#[A-Z].*");

  @Test
  void noTextFromAFileReachesTheReport() throws IOException {
    List<Path> sources = new ArrayList<>();
    for (String module : List.of("core", "ingest", "join-job", "validate", "report", "pipeline")) {
      try (Stream<Path> files = Files.walk(Path.of("..", module))) {
        files
            .filter(file -> file.toString().matches(".*/src/main/.*\\.java"))
            .forEach(sources::add);
      }
    }

    assertThat(sources).hasSizeGreaterThan(100);
    assertThat(leaksIn(sources)).isEmpty();
  }

  @Test
  void leakIsFoundThroughRecordsListsLambdasAndHelpers(@TempDir Path folder) throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("Leaky.java"),
            """
            import java.util.*;
            import tagjoin.common.message.Message;
            class Leaky {
              record Head(List<String> cells, String table) {}
              static String quoted(String text) { return "'" + text + "'"; }
              static Head read(byte[] line) {
                List<String> cells = new ArrayList<>();
                cells.add(new String(line));
                return new Head(cells, "orders");
              }
              void tell(Head head) {
                Message.of("%s", quoted(head.table()));
                Message.of("%s", Message.values(head.cells()));
                head.cells().forEach(cell -> Message.of("%s", quoted(cell)));
              }
            }
            """);

    assertThat(leaksIn(List.of(source)))
        .singleElement()
        .asString()
        .startsWith("Leaky.java:8 > Leaky.java:9 > Leaky.java:14");
  }

  private static List<String> leaksIn(List<Path> sources) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> errors = new DiagnosticCollector<>();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
      TextFlow flow =
          new TextFlow(
              (JavacTask)
                  compiler.getTask(
                      null,
                      files,
                      errors,
                      List.of("-proc:none", "-nowarn"),
                      null,
                      files.getJavaFileObjectsFromPaths(sources)));
      assertThat(errors.getDiagnostics()).noneMatch(error -> error.getCode().contains(".err."));
      return flow.argumentsOf(SINKS)
          .map(argument -> flow.wayInto(argument, SOURCES, STOPS))
          .flatMap(Optional::stream)
          .map(places -> String.join(" > ", places))
          .sorted()
          .toList();
    }
  }

  /** Each pattern is for a method written as in java.lang.String#indexOf(int). */
  private static Predicate<ExecutableElement> matching(String... patterns) {
    Pattern any = Pattern.compile(String.join("|", patterns));
    return method -> any.matcher(method.getEnclosingElement() + "#" + method).matches();
  }
}
