package tagjoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.json.Json;
import tagjoin.report.Report;

/** A folder in which a test writes files and runs the command, in this process. */
record Desk(Path folder) {
  record Result(int exit, String out, String err) {
    Result exits(int code) {
      assertThat(exit).as(err).isEqualTo(code);
      assertThat(err).doesNotContain("\tat ");
      return this;
    }

    Result neverSays(String... words) {
      assertThat(err).doesNotContain(words);
      return this;
    }

    Result says(String... words) {
      assertThat(err).contains(words);
      return this;
    }
  }

  static Result tagjoin(Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            null,
            false,
            false);
    int exit =
        Main.execute(terminal, Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
    return new Result(exit, out.toString(UTF_8), err.toString(UTF_8));
  }

  Path path(String name) {
    return folder.resolve(name);
  }

  Desk put(String name, String text) throws IOException {
    Files.createDirectories(path(name).getParent());
    Files.writeString(path(name), text);
    return this;
  }

  Desk put(String name, List<String> header, List<List<String>> rows) throws IOException {
    StringBuilder text = new StringBuilder();
    new CSVPrinter(text, CSVFormat.RFC4180)
        .printRecords(Stream.concat(Stream.of(header), rows.stream()).toList());
    return put(name, text.toString());
  }

  /** A job that joins l.csv, as table a, with r.csv, as table b. Each argument adds settings. */
  Desk job(String left, String join, String output) throws IOException {
    return put(
        "job.yaml",
        "name: test\ntables:\n  a: {path: l.csv, %s}\n  b: {path: r.csv}\nfrom: a\njoins: [{table: b, %s}]\noutput: {path: out, %s}\n"
            .formatted(left, join, output));
  }

  Result run(Object... options) {
    return tagjoin(
        Stream.concat(Stream.of("run", path("job.yaml")), Arrays.stream(options)).toArray());
  }

  Result stage(String stage) {
    return tagjoin("stage", stage, path("job.yaml"));
  }

  List<Path> files(String under) throws IOException {
    try (Stream<Path> all = Files.walk(path(under))) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }

  /** The rows of a folder's parts, as commons-csv reads them. */
  List<List<String>> rows(String under) throws IOException {
    List<List<String>> rows = new ArrayList<>();
    for (Path part : files(under)) {
      if (part.getParent().equals(path(under))
          && part.getFileName().toString().matches("_?part-.*")) {
        CSVParser.parse(Files.readString(part), CSVFormat.RFC4180).stream()
            .skip(1)
            .forEach(record -> rows.add(record.toList()));
      }
    }
    return rows;
  }

  List<String> lines(String under) throws IOException {
    return rows(under).stream().map(row -> String.join(",", row)).sorted().toList();
  }

  Report report() throws IOException {
    return Json.read(Files.readString(path("out/_report.json")), Report.class);
  }
}
