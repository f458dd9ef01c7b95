package tagjoin.action;

import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import tagjoin.api.Job;
import tagjoin.api.RunOptions;
import tagjoin.api.RunResult;
import tagjoin.api.Tagjoin;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.report.Report;
import tagjoin.spec.Location;
import tagjoin.spec.NameValues;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Storage;

/**
 * The main class of the Oozie workflow's actions. It runs a job up to one stage through the Java
 * API, and hands the row counts back to Oozie. Its argument is the stage, and everything else comes
 * from the action's settings.
 */
public final class OozieAction {
  /** Oozie's limit on captured output. */
  private static final int MOST_OUTPUT = 2048;

  /** The part of that which warnings may take. */
  private static final int MOST_ALERTS = 1200;

  private OozieAction() {}

  public static void main(String[] args) throws IOException {
    RunOptions.Stage stage = RunOptions.Stage.valueOf(args[0].toUpperCase(Locale.ROOT));
    RunResult result;
    try {
      result = run(stage, java.nio.file.Path.of(System.getProperty("oozie.action.conf.xml")));
    } catch (IOException | RuntimeException e) {
      result = RunResult.failedBeforeRunning("", e);
    }
    if (!result.problems().isEmpty()) {
      throw forKillNode(result);
    }
    Files.writeString(
        java.nio.file.Path.of(System.getProperty("oozie.action.output.properties")),
        counts(result));
  }

  private static RunResult run(RunOptions.Stage stage, java.nio.file.Path actionSettings)
      throws IOException {
    // The default resources carry the tag by which Oozie finds the jobs to kill.
    Configuration conf = new Configuration();
    conf.addResource(Storage.local(actionSettings));
    UnaryOperator<String> option = name -> conf.getRaw("tagjoin." + name);
    String scheduled = option.apply("scheduledInputs");
    if (!scheduled.equals(NameValues.NONE) && !scheduled.equals(option.apply("deployedInputs"))) {
      throw TagjoinException.wrongJob(
          "The job's dated inputs have changed since this coordinator was scheduled, so it waits"
              + " for the wrong done-flags. Kill the coordinator, and schedule the job again.");
    }
    Map<String, String> settings =
        NameValues.decode("deployedSettings", option.apply("deployedSettings"));
    settings.putAll(NameValues.decode("settings", option.apply("settings")));
    Map<String, String> params = NameValues.decodeProperties(option.apply("paramProperties"));
    params.putAll(NameValues.decode("params", option.apply("params")));
    params.putAll(NameValues.decode("nominalDate", option.apply("nominalDate")));
    boolean replace = flag("replace", option.apply("replace"));
    boolean andLater = flag("andLater", conf.get("tagjoin.andLater", "false"));
    String tokens = System.getenv("HADOOP_TOKEN_FILE_LOCATION");
    if (tokens != null) {
      settings.putIfAbsent("mapreduce.job.credentials.binary", tokens);
    }
    Tagjoin.Builder tagjoin = Tagjoin.builder().hadoopSiteFile(actionSettings);
    settings.forEach(tagjoin::hadoopSetting);
    settings.forEach(conf::set);

    Path release = new Path(option.apply("release"));
    String name = option.apply("jobFile");
    Job job =
        Job.parse(name, JobFile.textOf(name, Storage.child(release, name), conf))
            .withBaseFolder(new Location(release, option.apply("dataRoot")).resolve(conf).toUri())
            .withParams(params);
    List<String> accept = NameValues.decodeList(conf.get("tagjoin.accept", NameValues.NONE));
    // The workflow has run the earlier stages. If their work has been cleaned away since, it is
    // redone.
    RunOptions options = RunOptions.DEFAULT.upTo(stage).replacing(replace).andLater(andLater);
    return tagjoin.build().run(job, options.accepting(accept));
  }

  private static boolean flag(String property, String value) {
    if (!value.matches("true|false")) {
      throw TagjoinException.wrongJob(
          "The property '%s' takes true or false, not %s.", property, Phrases.quoted(value));
    }
    return Boolean.parseBoolean(value);
  }

  /** Makes a line fit for the CDATA section in which a mail quotes it. */
  private static String forMail(String line) {
    return Phrases.visible(line).replace("]]>", "]] >");
  }

  /**
   * Builds the exception that fails the action. Oozie shows its message, and logs its causes where
   * other users can read them, so it names places but no values from the data. The message starts
   * with the exit code, which {@code --wait} reads. The work folder's path comes next, because
   * Oozie keeps only 500 characters.
   */
  private static RuntimeException forKillNode(RunResult result) {
    String line =
        "exit "
            + result.exitCode()
            + ": "
            + result.folder().map(work -> "(see " + new Path(work) + ") ").orElse("")
            + result.problems().get(0).publicMessage()
            + (result.problems().get(0).code().equals(ErrorCode.BROKEN_CHAIN.toString())
                ? " 'tagjoin oozie rerun' takes --and-later too."
                : "");
    return new IllegalStateException(
        forMail(line),
        result.exitCode() == ExitCode.BROKEN.code()
            ? result.failure().map(Throwable::getCause).orElse(null)
            : null);
  }

  private static String counts(RunResult result) {
    Report report = result.report();
    Map<String, Object> counts = new LinkedHashMap<>();
    counts.put(
        "status", result.status() == RunResult.Status.UP_TO_DATE ? "up-to-date" : report.status());
    if (result.status() == RunResult.Status.PUBLISHED && !result.alerts().isEmpty()) {
      // The workflow sends a mail if this is set.
      String alerts = StringEscapeUtils.escapeJava(forMail(String.join(" ", result.alerts())));
      counts.put(
          "alerts",
          alerts.length() <= MOST_ALERTS
              ? alerts
              : alerts.substring(0, alerts.lastIndexOf(' ', MOST_ALERTS) + 1) + "...");
    }
    result.outputRows().ifPresent(rows -> counts.put("output_rows", rows));
    for (Report.Join join : report.joins()) {
      counts.put(join.table() + ".unmatched_left", join.left().unmatched());
      counts.put(join.table() + ".unmatched_right", join.right().unmatched());
      Report.Carry carry = join.carry();
      if (carry != null) {
        counts.put(join.table() + ".open", carry.open());
        counts.put(join.table() + ".expired", carry.expired());
      }
      Report.Compared compared = join.compare();
      if (compared != null) {
        counts.put(join.table() + ".different", compared.different());
      }
    }
    for (Map.Entry<String, Report.Table> table : report.tables().entrySet()) {
      counts.put(table.getKey() + ".rows", table.getValue().rows());
      counts.put(table.getKey() + ".rejected", table.getValue().rejected());
    }
    StringBuilder text = new StringBuilder();
    for (Map.Entry<String, Object> count : counts.entrySet()) {
      String name = StringEscapeUtils.escapeJava(count.getKey()).replace(" ", "\\ ");
      String line = name + "=" + count.getValue() + "\n";
      // Output over Oozie's limit would fail the action after its work is done.
      if (text.length() + line.length() < MOST_OUTPUT) {
        text.append(line);
      }
    }
    return text.toString();
  }
}
