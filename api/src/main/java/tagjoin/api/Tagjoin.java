package tagjoin.api;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.varia.NullAppender;
import tagjoin.common.message.TagjoinException;
import tagjoin.pipeline.Build;
import tagjoin.pipeline.Committers;
import tagjoin.pipeline.RunPlan;
import tagjoin.pipeline.commit.Committer;
import tagjoin.pipeline.trace.Trace;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.DatedPath;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;
import tagjoin.storage.Storage;

/**
 * Runs jobs, and reads what they have published.
 *
 * <pre>{@code
 * RunResult result = Tagjoin.builder().hadoopSetting("fs.defaultFS", "hdfs://nn").build()
 *     .run(Job.read(Path.of("nightly.yaml")).withParam("day", "2026-01-31"));
 * result.problems().forEach(problem -> alert(problem.code(), problem.publicMessage()));
 * }</pre>
 *
 * <p>It never exits, prints or asks for a garbage collection. Several threads may use one at once.
 * Each run in this process sizes its buffers by the whole heap, so give runs that share a JVM a
 * part each, with the Hadoop setting {@code tagjoin.task.memory}.
 */
public final class Tagjoin {
  private final Configuration site = new JobConf();
  private final Map<String, String> settings;
  private final ProgressListener listener;

  private Tagjoin(Builder builder) {
    builder.files.forEach(file -> site.addResource(Storage.local(file)));
    settings = new LinkedHashMap<>(builder.settings);
    listener = builder.listener;
    quietenAnUnconfiguredLog();
  }

  /** Starts from Hadoop's site files on the class path. Without any, jobs run in this process. */
  public static Builder builder() {
    return new Builder();
  }

  /** The version of tagjoin, such as 0.3.0. */
  public static String version() {
    return Build.version();
  }

  /** Gathers the settings of a {@link Tagjoin}. */
  public static final class Builder {
    private final Map<String, String> settings = new LinkedHashMap<>();
    private final List<Path> files = new ArrayList<>();
    private ProgressListener listener = new ProgressListener() {};

    private Builder() {}

    /** As {@code -D NAME=VALUE} on the command line. It wins over the site's files. */
    public Builder hadoopSetting(String name, String value) {
      settings.put(name, value);
      return this;
    }

    /** Adds a site file, such as {@code /etc/hadoop/conf/core-site.xml}. */
    public Builder hadoopSiteFile(Path file) {
      files.add(file);
      return this;
    }

    /** The package's {@code job/tagjoin-job.jar}, which tasks on YARN run from. */
    public Builder jobJar(Path jar) {
      return hadoopSetting(Engine.JOB_JAR, jar.toString());
    }

    /** Hears of every run. If runs overlap, it is called from each of their threads. */
    public Builder onProgress(ProgressListener progress) {
      listener = progress;
      return this;
    }

    /** The builder can be used again afterwards. */
    public Tagjoin build() {
      return new Tagjoin(this);
    }
  }

  /**
   * Runs every stage that is not done yet, and publishes the output if it is proved and passes its
   * checks.
   */
  public RunResult run(Job job) {
    return run(job, RunOptions.DEFAULT);
  }

  /** The same with options. Whatever goes wrong, it returns a result and does not throw. */
  public RunResult run(Job job, RunOptions options) {
    return TagjoinException.explaining(
        () -> {
          try (Engine engine = openEngine(Map.of())) {
            refuseAClusterWithoutAJobJar(engine);
            return new RunResult(options.run(job, engine), engine.conf());
          }
        },
        failure -> RunResult.failedBeforeRunning(job.name(), failure));
  }

  /**
   * What a run would do. {@code replace} is as in {@link RunOptions#replacing}.
   *
   * @throws ProblemException if the job is wrong, or its files cannot be read
   */
  public JobPlan plan(Job job, boolean replace) {
    return ProblemException.guarding(
        () -> {
          try (Engine engine = openEngine(Map.of())) {
            JobSpec spec = job.toSpec();
            return new JobPlan(spec, RunPlan.of(spec, replace, engine), runsOnCluster());
          }
        });
  }

  /**
   * Holds an output, or each output in a table's folder, to its report. It needs no inputs.
   *
   * @param folder a Hadoop URI, or a path from the current folder
   * @throws ProblemException if no output is there
   */
  public List<OutputCheck> verify(String folder) {
    return ProblemException.guarding(
        () -> new OutputChecks(placeAt(folder), listener).verify(folder, Map.of()));
  }

  /**
   * The same for the job's outputs: all its nights, or if it was given parameters, those that have
   * their values.
   *
   * @throws ProblemException if there is none
   */
  public List<OutputCheck> verify(Job job) {
    return ProblemException.guarding(
        () -> {
          JobSpec spec = job.toSpecWithDefault(PublishedOutputs.ANY);
          Location folder =
              job.params().isEmpty()
                  ? PublishedOutputs.folderOf(spec)
                  : spec.output().path().above(name -> name.contains(PublishedOutputs.ANY));
          Committer place = Committers.of(spec, folder, conf());
          return new OutputChecks(place, listener).verify(place.name(), job.params());
        });
  }

  /**
   * The job's nights, the earliest first. A parameter that the job was given picks those with its
   * value.
   *
   * @throws ProblemException if there are none
   */
  public List<PastRun> history(Job job) {
    return ProblemException.guarding(
        () -> {
          JobSpec spec = job.toSpecWithDefault(PublishedOutputs.ANY);
          return nightsOf(spec).history(spec.name(), job.params());
        });
  }

  /**
   * The nights in a folder that ran with these parameters, whichever job published them.
   *
   * @throws ProblemException if there are none
   */
  public List<PastRun> history(String folder, Map<String, String> params) {
    return ProblemException.guarding(
        () -> new PublishedOutputs(placeAt(folder), listener).history(null, params));
  }

  /**
   * Finds some rows in the parts and receipts of the job's nights. Its parameters pick nights as
   * for {@link #history(Job)}.
   *
   * @throws ProblemException if there are no such nights, or none has a column that is asked for
   */
  public TracedRows trace(Job job, TraceQuery query) {
    return ProblemException.guarding(
        () -> {
          JobSpec spec = job.toSpecWithDefault(PublishedOutputs.ANY);
          return trace(nightsOf(spec).toTrace(spec.name(), job.params(), query), query);
        });
  }

  /** The same for one output, or for those in a folder that ran with these parameters. */
  public TracedRows trace(String folder, Map<String, String> params, TraceQuery query) {
    return ProblemException.guarding(
        () ->
            trace(
                new PublishedOutputs(placeAt(folder), listener).toTrace(null, params, query),
                query));
  }

  private TracedRows trace(List<Trace.Output> nights, TraceQuery query) throws IOException {
    return new TracedRows(Trace.of(nights, query.values(), this::openEngine), conf());
  }

  /**
   * The receipts of an output. If a later run was blocked, they are that run's.
   *
   * @throws ProblemException if no run has left any
   */
  public RunReceipts receipts(String output) {
    return ProblemException.guarding(() -> new RunReceipts(placeAt(output)));
  }

  /** The same for the output that a run of the job would publish. */
  public RunReceipts receipts(Job job) {
    return ProblemException.guarding(
        () -> {
          JobSpec spec = job.toSpec();
          RunReceipts receipts = new RunReceipts(Committers.of(spec, spec.output().path(), conf()));
          DatedPath dated = spec.dated();
          if (dated != null && !job.params().containsKey(dated.param())) {
            listener.say(
                "These are the rows of %s, the job file's own value for '%s'. Choose another night with -p."
                    .formatted(dated.day(), dated.param()));
          }
          return receipts;
        });
  }

  /** Whether the settings send jobs to YARN. */
  public boolean runsOnCluster() {
    return Engine.usesCluster(conf());
  }

  private Committer placeAt(String folder) throws IOException {
    Configuration conf = conf();
    return Committers.at(Location.fromCurrentFolder(folder).resolve(conf), conf);
  }

  private PublishedOutputs nightsOf(JobSpec job) throws IOException {
    return new PublishedOutputs(
        Committers.of(job, PublishedOutputs.folderOf(job), conf()), listener);
  }

  private Configuration conf() {
    Configuration conf = new Configuration(loadedSite());
    settings.forEach(conf::set);
    return conf;
  }

  /** A copy that is made before the files are read would read them again for itself. */
  private Configuration loadedSite() {
    int unused = site.size();
    return site;
  }

  private Engine openEngine(Map<String, String> more) throws IOException {
    Map<String, String> all = new LinkedHashMap<>(settings);
    all.putAll(more);
    return new Engine(loadedSite(), all, new Relay(listener));
  }

  /** Under Oozie this code runs from the job jar itself, which then holds every module. */
  private static void refuseAClusterWithoutAJobJar(Engine engine) {
    if (!engine.resources().isLocal()
        && engine.conf().get(Engine.JOB_JAR) == null
        && !Engine.class
            .getProtectionDomain()
            .getCodeSource()
            .equals(Tagjoin.class.getProtectionDomain().getCodeSource())) {
      throw TagjoinException.wrongJob(
          "Tasks on YARN need the package's job/tagjoin-job.jar. Nothing was run. Give its path to"
              + " the builder's jobJar.");
    }
  }

  /**
   * Without an appender, Hadoop's logger prints a complaint, and formats every line of debugging.
   */
  private static void quietenAnUnconfiguredLog() {
    Logger root = Logger.getRootLogger();
    if (!root.getAllAppenders().hasMoreElements()) {
      root.addAppender(new NullAppender());
      root.setLevel(Level.WARN);
    }
  }

  private record Relay(ProgressListener to) implements Progress {
    @Override
    public void say(String line) {
      to.say(line);
    }

    @Override
    public void jobStarted(String name, String tasks) {
      to.jobStarted(name, tasks);
    }

    @Override
    public void jobAdvanced(double done) {
      to.jobAdvanced(done);
    }

    @Override
    public void jobEnded(boolean succeeded) {
      to.jobEnded(succeeded);
    }

    @Override
    public boolean isCancelled() {
      return to.isCancelled();
    }
  }
}
