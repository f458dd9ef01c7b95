package tagjoin.oozie;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import tagjoin.common.message.TagjoinException;
import tagjoin.runtime.ClusterPaths;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;
import tagjoin.spec.NameValues;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Storage;

/**
 * An Oozie application folder that {@link Deployer} wrote, with the job file of its current
 * release.
 *
 * @param defaults what {@code config-default.xml} gives every workflow
 */
public record DeployedApp(Path path, Map<String, String> defaults, JobFile file) {
  static final String DEFAULTS = "config-default.xml";

  /** The coordinator with an SLA, which lies beside the plain one. */
  static final String SLA_COORDINATOR = "coordinator-sla.xml";

  /** A placeholder for a parameter whose value is not known until a run starts. */
  static final String UNKNOWN = "TAGJOIN";

  private static final Set<String> WITH_TOKENS = Set.of("hdfs", "viewfs", "webhdfs", "swebhdfs");

  /** The properties that a rerun takes from the latest deployment, and not from the earlier run. */
  static final List<String> OF_THE_RELEASE =
      List.of(
          JobProperties.RELEASE,
          JobProperties.JOB_FILE,
          JobProperties.DEPLOYED_SETTINGS,
          JobProperties.DEPLOYED_INPUTS,
          JobProperties.DEPLOYED_NAME_NODES,
          JobProperties.NOTIFY,
          JobProperties.PARAM_PROPERTIES);

  public static DeployedApp of(JobProperties properties, Configuration conf) throws IOException {
    return at(properties.app(conf), conf);
  }

  static DeployedApp at(Path path, Configuration conf) throws IOException {
    FileSystem fs = Storage.of(path, conf);
    Configuration read = new Configuration(false);
    Path file = Storage.child(path, DEFAULTS);
    if (fs.exists(file)) {
      read.addResource(IOUtils.toInputStream(Storage.readText(fs, file), UTF_8));
    }
    Map<String, String> defaults = new TreeMap<>();
    read.forEach(entry -> defaults.put(entry.getKey(), entry.getValue()));
    String release = defaults.get(JobProperties.RELEASE);
    String name = defaults.get(JobProperties.JOB_FILE);
    if (release == null || name == null) {
      throw TagjoinException.wrongJob(
          "No tagjoin job is deployed at %s. Run 'tagjoin oozie deploy' first.", path);
    }
    return new DeployedApp(
        path, defaults, JobFile.read(name, Storage.child(new Path(release), name), conf));
  }

  public String get(String name) {
    return requireNonNull(defaults.get(name), name);
  }

  /** The parameters that a run with these properties gets. */
  Map<String, String> params(JobProperties properties) {
    Map<String, String> params = new HashMap<>();
    for (String name : file.params()) {
      if (!JobProperties.isReserved(name)) {
        properties.find(name).ifPresent(value -> params.put(name, value));
      }
    }
    params.putAll(properties.pairs(JobProperties.PARAMS));
    return params;
  }

  /**
   * Reads the job as the cluster will see it. A wrong job fails here, and not minutes later in the
   * workflow's first action.
   */
  JobSpec job(JobProperties properties, Map<String, String> params, Configuration conf)
      throws IOException {
    String root =
        properties.find(JobProperties.DATA_ROOT).orElseGet(() -> get(JobProperties.DATA_ROOT));
    properties.refuseSecrets(conf);
    Configuration cluster = withSettings(properties, conf);
    JobSpec job = file.toJob(new Location(path, root).resolve(cluster), params, null);
    ClusterPaths.refuseLocal(job, cluster);
    return job;
  }

  /**
   * The file systems for which Oozie must fetch delegation tokens, since an action has no ticket of
   * its own. A run's parameters and properties can name others than the deployment's.
   */
  String nameNodes(JobSpec job, JobProperties properties, Configuration conf) {
    Configuration cluster = withSettings(properties, conf);
    Stream<String> ofTheJob =
        Stream.concat(
                Stream.of(path, new Path(get(JobProperties.NAME_NODE))),
                job.paths().map(location -> location.root(cluster)))
            .map(Path::toUri)
            .filter(uri -> WITH_TOKENS.contains(uri.getScheme()) && uri.getAuthority() != null)
            .filter(uri -> !uri.getAuthority().contains(UNKNOWN))
            .map(uri -> uri.getScheme() + "://" + uri.getAuthority() + "/");
    Stream<String> listed =
        Arrays.stream(properties.find(JobProperties.NAME_NODES).orElse("").split("[, ]+", -1))
            .filter(uri -> !uri.isEmpty());
    return Stream.concat(ofTheJob, listed).distinct().collect(joining(","));
  }

  private Configuration withSettings(JobProperties properties, Configuration conf) {
    Configuration cluster = onCluster(conf);
    NameValues.decode(JobProperties.DEPLOYED_SETTINGS, get(JobProperties.DEPLOYED_SETTINGS))
        .forEach(cluster::set);
    properties.pairs(JobProperties.SETTINGS).forEach(cluster::set);
    return cluster;
  }

  Configuration onCluster(Configuration conf) {
    Configuration cluster = new Configuration(conf);
    cluster.set(FileSystem.FS_DEFAULT_NAME_KEY, get(JobProperties.NAME_NODE));
    return cluster;
  }

  /** Returns the properties that start one workflow. */
  public Properties workflow(JobProperties properties, Configuration conf) throws IOException {
    JobSpec job = job(properties, params(properties), conf);
    job.checkDateForCarry();
    checkAccepts(NameValues.decodeList(properties.find(JobProperties.ACCEPT).orElse("")));
    Properties workflow = properties.forOozie();
    workflow.setProperty(JobProperties.NAME_NODES, nameNodes(job, properties, conf));
    workflow.setProperty(JobProperties.WORKFLOW_PATH, path.toString());
    return workflow;
  }

  void checkAccepts(List<String> checks) {
    if (!checks.isEmpty()) {
      checkSupports(JobProperties.ACCEPT, "--accept");
    }
  }

  /** Refuses an option on a deployment from an older tagjoin, which would silently ignore it. */
  void checkSupports(String property, String option) {
    if (!defaults.containsKey(property)) {
      throw TagjoinException.wrongJob(
          "%s was deployed by an older tagjoin that does not support %s. Deploy it again.",
          path, option);
    }
  }
}
