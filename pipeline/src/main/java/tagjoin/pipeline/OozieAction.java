package tagjoin.pipeline;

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
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Exit;
import tagjoin.common.message.TagjoinException;
import tagjoin.common.message.Words;
import tagjoin.plan.result.Joined;
import tagjoin.report.Report;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;
import tagjoin.spec.NameValues;
import tagjoin.spec.Stage;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Storage;

/**
 * The main class of the workflow's actions. Its argument is a stage; the rest is in the action's
 * settings.
 */
public final class OozieAction {
  /** Oozie's limit on captured output. */
  private static final int MOST_OUTPUT = 2048;

  private OozieAction() {}

  public static void main(String[] args) throws IOException {
    Stage stage = Stage.valueOf(args[0].toUpperCase(Locale.ROOT));
    Outcome outcome;
    try {
      outcome = run(stage, launcherConf());
    } catch (IOException | RuntimeException e) {
      outcome = Outcome.of("", TagjoinException.from(e));
    }
    TagjoinException failure = outcome.failure();
    if (failure != null) {
      throw forKillNode(failure, outcome.folder());
    }
    Files.writeString(
        java.nio.file.Path.of(System.getProperty("oozie.action.output.properties")),
        counts(outcome));
  }

  private static Outcome run(Stage stage, Configuration conf) throws IOException {
    UnaryOperator<String> option = name -> conf.getRaw("tagjoin." + name);
    String scheduled = option.apply("scheduledInputs");
    if (!scheduled.equals(NameValues.NONE) && !scheduled.equals(option.apply("deployedInputs"))) {
      throw TagjoinException.wrongJob(
          "The job's dated inputs have changed since this coordinator was scheduled, so it does not"
              + " wait for the right flags. Kill it, and schedule again.");
    }
    Map<String, String> settings =
        NameValues.decode("deployedSettings", option.apply("deployedSettings"));
    settings.putAll(NameValues.decode("settings", option.apply("settings")));
    Map<String, String> params = NameValues.decodeProperties(option.apply("paramProperties"));
    params.putAll(NameValues.decode("params", option.apply("params")));
    params.putAll(NameValues.decode("nominalDate", option.apply("nominalDate")));
    String replace = option.apply("replace");
    if (!replace.matches("true|false")) {
      throw TagjoinException.wrongJob(
          "The property 'replace' takes true or false, not %s.", Words.quoted(replace));
    }
    try (Engine engine = new Engine(conf, settings, Progress.SILENT)) {
      Path release = new Path(option.apply("release"));
      Path dataRoot = new Location(release, option.apply("dataRoot")).resolve(engine.conf());
      String name = option.apply("jobFile");
      JobSpec job =
          JobFile.read(name, Storage.child(release, name), engine.conf())
              .toJob(dataRoot, params, null);
      // The workflow has run the earlier stages. If their work has been cleaned away since, it is
      // redone.
      List<String> accept = NameValues.decodeList(conf.get("tagjoin.accept", NameValues.NONE));
      return Pipeline.runUpTo(
          stage, job, new RunSettings(Boolean.parseBoolean(replace), accept, true), engine);
    }
  }

  private static Configuration launcherConf() {
    // The default resources carry the tag by which Oozie finds the jobs to kill.
    Configuration conf = new Configuration();
    conf.addResource(
        Storage.local(java.nio.file.Path.of(System.getProperty("oozie.action.conf.xml"))));
    String tokens = System.getenv("HADOOP_TOKEN_FILE_LOCATION");
    if (tokens != null) {
      conf.set("mapreduce.job.credentials.binary", tokens);
    }
    return conf;
  }

  /**
   * Oozie shows the message of what is thrown, and logs its causes where others can read them. So
   * this holds places but no values, and starts with the exit code for whoever waits. Oozie keeps
   * 500 characters, so the way to the rest comes next.
   */
  private static RuntimeException forKillNode(TagjoinException failure, @Nullable Path work) {
    String line =
        "exit "
            + failure.exit().code()
            + ": "
            + (work == null ? "" : "(see " + work + ") ")
            + failure.message().withoutValues();
    // The mail quotes it inside CDATA.
    return new IllegalStateException(
        Words.visible(line).replace("]]>", "]] >"),
        failure.exit() == Exit.BROKEN ? failure.getCause() : null);
  }

  private static String counts(Outcome outcome) throws IOException {
    Report report = outcome.report();
    Map<String, Object> counts = new LinkedHashMap<>();
    counts.put("status", outcome.summary() == null ? "up-to-date" : report.status());
    Joined joined = outcome.summary() == null ? null : outcome.summary().joined();
    if (joined != null || report.output() != null) {
      counts.put(
          "output_rows", joined != null ? joined.last().output().count() : report.outputRows());
    }
    for (Report.Join join : report.joins()) {
      counts.put(join.table() + ".unmatched_left", join.left().unmatched());
      counts.put(join.table() + ".unmatched_right", join.right().unmatched());
      Report.Compared compared = join.compare();
      if (compared != null) {
        counts.put(join.table() + ".different", compared.different());
      }
    }
    report
        .tables()
        .forEach(
            (name, table) -> {
              counts.put(name + ".rows", table.rows());
              counts.put(name + ".rejected", table.rejected());
            });
    StringBuilder text = new StringBuilder();
    for (Map.Entry<String, Object> count : counts.entrySet()) {
      String line =
          StringEscapeUtils.escapeJava(count.getKey()).replace(" ", "\\ ")
              + "="
              + count.getValue()
              + "\n";
      // Too much would fail the action after its work is done.
      if (text.length() + line.length() < MOST_OUTPUT) {
        text.append(line);
      }
    }
    return text.toString();
  }
}
