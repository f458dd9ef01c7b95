package tagjoin.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.api.RunResult;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.output.OutputNames;
import tagjoin.spec.Location;
import tagjoin.storage.Storage;

/**
 * Writes the copy of the report that {@code --report} asks for. It refuses to overwrite anything
 * but a report, so that a mistyped path cannot destroy a table or a job file.
 */
public final class ReportCopy {
  private static final String OPTION = "--report";
  private static final Pattern LIKE_A_REPORT =
      Pattern.compile("\\s*(\\{\\s*(\"format\"|}).*)?", Pattern.DOTALL);

  private final Configuration conf;
  private @Nullable Path file;

  ReportCopy(@Nullable String written, Configuration conf) throws IOException {
    this.conf = conf;
    if (written != null) {
      file = JobFileOptions.pathOf(written, conf);
      if (holdsSomethingElse(file)) {
        throw TagjoinException.wrongJob(
            "--report %s would overwrite something that is not a report. Nothing was run. Give"
                + " another name.",
            written);
      }
    }
  }

  /**
   * Writes a failure report for a command line that could not be parsed, if {@code --report} can be
   * found in it.
   */
  public static void afterWrongCommand(List<String> args, String problem) throws IOException {
    for (int i = 0; i < args.size(); i++) {
      String written =
          args.get(i).startsWith(OPTION + "=")
              ? args.get(i).substring(OPTION.length() + 1)
              : args.get(i).equals(OPTION) && i + 1 < args.size() ? args.get(i + 1) : "";
      if (!written.isEmpty() && !written.startsWith("-")) {
        ReportCopy copy = new ReportCopy(written, new HadoopOptions().conf());
        copy.write(
            RunResult.failedBeforeRunning(
                CommandJob.NAME, TagjoinException.wrongJob("%s", problem)));
      }
    }
  }

  /**
   * Empties an earlier run's report, which would be mistaken for this run's if this run were
   * killed.
   */
  void forgetEarlierRun() throws IOException {
    Path earlier = file;
    if (earlier != null) {
      FileSystem fs = Storage.of(earlier, conf);
      if (Storage.status(fs, earlier).filter(there -> there.getLen() > 0).isPresent()) {
        Storage.writeText(fs, earlier, "");
      }
    }
  }

  private boolean holdsSomethingElse(Path path) throws IOException {
    FileSystem fs = Storage.of(path, conf);
    if (OutputNames.liesInAnOutput(fs, path)) {
      throw TagjoinException.wrongJob(
          "--report %s is inside the output of a run. Nothing was run. Give a path outside it.",
          Storage.show(path));
    }
    FileStatus there = Storage.status(fs, path).orElse(null);
    if (there == null || there.isDirectory() || there.getLen() == 0) {
      return there != null && there.isDirectory();
    }
    try (InputStream in = fs.open(path)) {
      return !LIKE_A_REPORT.matcher(new String(in.readNBytes(64), UTF_8)).matches();
    }
  }

  /**
   * Refuses a path inside the output, where the copy would be read as a part and would block a
   * replace.
   */
  void keepOutOf(Location out) throws IOException {
    Path copy = file;
    if (copy != null
        && copy.toUri().getScheme().equals(out.root(conf).toUri().getScheme())
        && Storage.isWithin(Storage.real(copy), Storage.real(out.resolve(conf)))) {
      file = null;
      throw TagjoinException.wrongJob(
          "--report %s is inside the output, or is the output itself. Give a path outside it.",
          Storage.show(copy));
    }
  }

  void write(RunResult result) throws IOException {
    if (file != null) {
      Path target = file;
      // If it cannot be written, that failure is not worth a second try.
      file = null;
      Storage.writeText(Storage.of(target, conf), target, result.reportJson());
    }
  }
}
