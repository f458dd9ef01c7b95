package tagjoin.oozie;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.spec.NameValues;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Storage;

/**
 * Puts a job where Oozie can run it. The job file and the jar go to a new release folder, and one
 * rename of {@code config-default.xml} then points new runs at it.
 */
public final class Deployer {
  private static final String RELEASES = "releases";
  private static final String WORKFLOW = "workflow.xml";
  private static final DateTimeFormatter RELEASE_NAME =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-SSS").withZone(ZoneOffset.UTC);

  private final JobProperties properties;
  private final Configuration conf;
  private final Path app;
  private final FileSystem fs;

  public Deployer(JobProperties properties, Configuration conf) throws IOException {
    this.properties = properties;
    this.conf = conf;
    this.app = properties.app(conf);
    this.fs = Storage.of(app, conf);
  }

  /** Deploys the job file and the jar. Messages call the job file {@code name}. */
  public DeployedApp deploy(String name, Path jobFile, Path jar) throws IOException {
    JobFile file = JobFile.read(name, jobFile, conf);
    file.refuseSecrets();
    Path release = Storage.child(Storage.child(app, RELEASES), RELEASE_NAME.format(Instant.now()));
    Map<String, String> defaults = defaults(file, release);
    defaults.put(JobProperties.JOB_FILE, jobFile.getName().replaceAll("[^\\w.-]", "_"));
    DeployedApp deployed = new DeployedApp(app, defaults, file);
    // Parameters without a default get their values from each run, so any value does for now.
    DatedPaths paths =
        new DatedPaths(deployed, properties, file.placeholders(DeployedApp.UNKNOWN), conf);
    defaults.put(JobProperties.DEPLOYED_INPUTS, paths.fingerprint());
    String nameNodes = deployed.nameNodes(paths.job(), properties, conf);
    defaults.put(JobProperties.DEPLOYED_NAME_NODES, nameNodes);
    defaults.put(JobProperties.NAME_NODES, nameNodes);
    if (fs.exists(Storage.child(app, WORKFLOW)) && !fs.exists(release.getParent())) {
      throw TagjoinException.wrongJob(
          "%s holds a workflow that is not tagjoin's. It was left as it is. Choose another --app.",
          app);
    }

    copy(jobFile, Storage.child(release, deployed.get(JobProperties.JOB_FILE)));
    Storage.writeText(
        fs,
        Storage.child(release, "action.xml"),
        asXml(properties.startingWith("oozie.launcher.")));
    copy(jar, Storage.child(release, "tagjoin-job.jar"));
    // The defaults come first, since the new workflow may use a property that the old ones lack.
    replace(DeployedApp.DEFAULTS, asXml(deployed.defaults()));
    replace(
        WORKFLOW,
        XmlTemplates.workflow(!deployed.get(JobProperties.NOTIFY).equals(NameValues.NONE)));
    List<Boolean> areFiles = paths.inputs().stream().map(DatedPaths.Input::isFile).toList();
    replace("coordinator.xml", XmlTemplates.coordinator(areFiles, false));
    replace(DeployedApp.SLA_COORDINATOR, XmlTemplates.coordinator(areFiles, true));
    replace("job.properties", propertiesText(deployed));
    return deployed;
  }

  private Map<String, String> defaults(JobFile file, Path release) throws IOException {
    Path dataRoot =
        properties.onCluster(
            JobProperties.DATA_ROOT,
            properties.require(JobProperties.DATA_ROOT, "--data-root URI"),
            conf);
    Set<String> params = file.params();
    Map<String, String> defaults = new TreeMap<>();
    List<String> asProperties =
        params.stream()
            .filter(name -> name.matches("[A-Za-z]\\w*") && !JobProperties.isReserved(name))
            .toList();
    asProperties.forEach(name -> defaults.put(name, NameValues.NONE));
    defaults.put(JobProperties.PARAM_PROPERTIES, NameValues.referToProperties(asProperties));
    defaults.put(JobProperties.RELEASE, release.toString());
    defaults.put(JobProperties.DATA_ROOT, dataRoot.toString());
    defaults.put(
        JobProperties.JOB_NAME,
        Phrases.shortened(
                file.toJob(dataRoot, file.placeholders(DeployedApp.UNKNOWN), null).name(), 80)
            .replaceAll("[^\\w.-]", "_"));
    defaults.put(
        JobProperties.NAME_NODE,
        properties.find(JobProperties.NAME_NODE).orElse(fs.getUri().toString()));
    defaults.put(JobProperties.RESOURCE_MANAGER, resourceManager());
    defaults.put(JobProperties.QUEUE, properties.find(JobProperties.QUEUE).orElse("default"));
    defaults.put(
        JobProperties.DEPLOYED_SETTINGS,
        NameValues.encode(properties.pairs(JobProperties.SETTINGS)));
    Stream.of(
            JobProperties.SETTINGS,
            JobProperties.PARAMS,
            JobProperties.ACCEPT,
            JobProperties.NOMINAL_DATE,
            JobProperties.SCHEDULED_INPUTS)
        .forEach(name -> defaults.put(name, NameValues.NONE));
    defaults.put(JobProperties.REPLACE, "false");
    defaults.put(JobProperties.AND_LATER, "false");
    defaults.put(JobProperties.NOTIFY, properties.addresses());
    String dateParam =
        properties.matching(
            JobProperties.DATE_PARAM,
            params.contains("date") && !params.contains("day") ? "date" : "day",
            "[\\w.-]+",
            "a parameter's name");
    if (properties.find(JobProperties.DATE_PARAM).isPresent() && !params.contains(dateParam)) {
      throw TagjoinException.wrongJob(
          "The job has no parameter '%s' for the date. %s",
          dateParam, Phrases.didYouMean(dateParam, params));
    }
    defaults.put(JobProperties.DATE_PARAM, dateParam);
    defaults.put(
        JobProperties.DATE_FORMAT,
        properties.matching(
            JobProperties.DATE_FORMAT,
            "yyyy-MM-dd",
            "[-/_.]?((yyyy|MM|dd)[-/_.]?){3}",
            "yyyy, MM and dd with '-', '/', '_' or '.' between"));
    return defaults;
  }

  private String resourceManager() {
    // Oozie takes one address even with high availability. It then finds the active resource
    // manager from its own copy of the site's settings.
    YarnConfiguration yarn = new YarnConfiguration(conf);
    String site = yarn.get(YarnConfiguration.RM_ADDRESS, "0.0.0.0");
    if (HAUtil.isHAEnabled(yarn) && !HAUtil.getRMHAIds(yarn).isEmpty()) {
      String id = "." + HAUtil.getRMHAIds(yarn).iterator().next();
      String host = yarn.get(YarnConfiguration.RM_HOSTNAME + id, "0.0.0.0");
      site =
          yarn.get(
              YarnConfiguration.RM_ADDRESS + id, host + ":" + YarnConfiguration.DEFAULT_RM_PORT);
    }
    Optional<String> given =
        properties.find(JobProperties.RESOURCE_MANAGER).or(() -> properties.find("jobTracker"));
    return given.isEmpty() && site.startsWith("0.0.0.0")
        ? properties.require(JobProperties.RESOURCE_MANAGER, "--resource-manager HOST:PORT")
        : given.orElse(site);
  }

  private String propertiesText(DeployedApp deployed) {
    StringBuilder text = new StringBuilder("# For: oozie job -config job.properties -run\n");
    text.append(JobProperties.WORKFLOW_PATH).append('=').append(app).append('\n');
    deployed.defaults().keySet().stream()
        .filter(name -> !JobProperties.isReserved(name))
        .forEach(name -> text.append("# ").append(name).append("=\n"));
    return text.append("# replace=true\n").toString();
  }

  private static String asXml(Map<String, String> values) throws IOException {
    Configuration xml = new Configuration(false);
    values.forEach(xml::set);
    StringWriter text = new StringWriter();
    xml.writeXml(text);
    return text.toString();
  }

  private void copy(Path from, Path to) throws IOException {
    try (InputStream in = Storage.of(from, conf).open(from);
        OutputStream out = fs.create(to, false)) {
      in.transferTo(out);
    }
  }

  /** Replaces a file atomically, so that a run that is starting never reads half of it. */
  private void replace(String name, String text) throws IOException {
    Path unfinished = Storage.child(app, "." + name + "." + UUID.randomUUID());
    Storage.writeText(fs, unfinished, text);
    Storage.replace(fs, unfinished, Storage.child(app, name));
  }
}
