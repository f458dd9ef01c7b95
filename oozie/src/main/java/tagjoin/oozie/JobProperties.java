package tagjoin.oozie;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.conf.ConfigRedactor;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.OozieClient;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Causes;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.spec.Location;
import tagjoin.spec.NameValues;
import tagjoin.storage.Storage;

/**
 * Oozie's {@code job.properties}, overridden by the command's options. All of it is passed to
 * Oozie.
 */
public final class JobProperties {
  public static final String APP = "app";
  public static final String DATA_ROOT = "dataRoot";
  public static final String NAME_NODE = "nameNode";
  public static final String RESOURCE_MANAGER = "resourceManager";
  public static final String DATE_PARAM = "dateParam";
  public static final String DATE_FORMAT = "dateFormat";
  public static final String START = "start";
  public static final String END = "end";
  public static final String TIMEZONE = "timezone";
  public static final String EVERY_DAYS = "everyDays";
  public static final String TIMEOUT_MINUTES = "timeoutMinutes";
  public static final String DONE_FLAG = "doneFlag";
  public static final String PARAMS = "params";
  public static final String SETTINGS = "settings";
  public static final String REPLACE = "replace";
  public static final String ACCEPT = "accept";
  public static final String NOTIFY = "notify";
  public static final String SLA_MINUTES = "slaMinutes";

  static final String QUEUE = "queueName";
  static final String RELEASE = "release";
  static final String JOB_NAME = "jobName";
  static final String JOB_FILE = "jobFile";
  static final String DEPLOYED_SETTINGS = "deployedSettings";
  static final String DEPLOYED_INPUTS = "deployedInputs";
  static final String SCHEDULED_INPUTS = "scheduledInputs";
  static final String PARAM_PROPERTIES = "paramProperties";
  static final String NOMINAL_DATE = "nominalDate";
  static final String NAME_NODES = "nameNodes";
  static final String DEPLOYED_NAME_NODES = "deployedNameNodes";
  static final String WORKFLOW_PATH = OozieClient.APP_PATH;
  static final String COORDINATOR_PATH = OozieClient.COORDINATOR_APP_PATH;

  /**
   * The properties that the XML files use. A job's parameter with such a name cannot be set as a
   * property.
   */
  static final Set<String> RESERVED =
      Set.of(
          APP,
          DATA_ROOT,
          NAME_NODE,
          RESOURCE_MANAGER,
          DATE_PARAM,
          DATE_FORMAT,
          START,
          END,
          TIMEZONE,
          EVERY_DAYS,
          TIMEOUT_MINUTES,
          DONE_FLAG,
          PARAMS,
          SETTINGS,
          REPLACE,
          ACCEPT,
          NOTIFY,
          SLA_MINUTES,
          QUEUE,
          RELEASE,
          JOB_NAME,
          JOB_FILE,
          DEPLOYED_SETTINGS,
          DEPLOYED_INPUTS,
          SCHEDULED_INPUTS,
          PARAM_PROPERTIES,
          NOMINAL_DATE,
          NAME_NODES,
          DEPLOYED_NAME_NODES,
          "output",
          "slaContact",
          "firstInstance");

  /** Hadoop's class expands {@code ${name}} as Oozie does. */
  private final Configuration values = new Configuration(false);

  public static JobProperties read(java.nio.file.Path file) throws IOException {
    Properties read = new Properties();
    try (Reader in = Files.newBufferedReader(file)) {
      read.load(in);
    } catch (IOException | IllegalArgumentException e) {
      throw TagjoinException.wrongJob(
          "%s cannot be read as a properties file: %s", file, Causes.describe(e));
    }
    JobProperties properties = new JobProperties();
    read.stringPropertyNames()
        .forEach(name -> properties.values.set(name, read.getProperty(name).strip()));
    return properties;
  }

  /** Sets a property, unless {@code value} is null. */
  public JobProperties set(String name, @Nullable Object value) {
    if (value != null) {
      values.set(name, value.toString());
    }
    return this;
  }

  /** Adds to the NAME=VALUE pairs in a property. */
  public JobProperties addPairs(String name, Map<String, String> pairs) {
    Map<String, String> all = pairs(name);
    all.putAll(pairs);
    return set(name, NameValues.encode(all));
  }

  Map<String, String> pairs(String name) {
    return NameValues.decode(name, find(name).orElse(NameValues.NONE));
  }

  /**
   * Refuses Hadoop settings that hold secrets. Oozie shows a job's properties to everyone, and the
   * deployed ones are in a world-readable file.
   */
  void refuseSecrets(Configuration conf) {
    ConfigRedactor redactor = new ConfigRedactor(conf);
    pairs(SETTINGS)
        .forEach(
            (name, value) -> {
              if (!name.endsWith("algorithm") && !redactor.redact(name, value).equals(value)) {
                throw TagjoinException.wrongJob(
                    "The setting %s is a secret, and Oozie would show it to everyone. Nothing was"
                        + " sent. Store it with 'hadoop credential create', and set"
                        + " hadoop.security.credential.provider.path.",
                    name);
              }
            });
  }

  public Optional<String> find(String name) {
    String value;
    try {
      value = values.get(name);
    } catch (IllegalStateException circular) {
      value = values.getRaw(name);
    }
    if (value != null && value.contains("${")) {
      throw wrong(name, "a value in which every ${…} names another property");
    }
    return Optional.ofNullable(value).filter(text -> !text.isEmpty());
  }

  String require(String name, String option) {
    return find(name)
        .orElseThrow(
            () ->
                TagjoinException.wrongJob(
                    "'%s' is not set. Give %s, or set it in job.properties.", name, option));
  }

  /**
   * Returns the value or the default. Throws an error that names the property unless it matches
   * {@code pattern}.
   */
  String matching(String name, String otherwise, String pattern, String wanted) {
    String value = find(name).orElse(otherwise);
    if (!value.matches(pattern)) {
      throw wrong(name, wanted);
    }
    return value;
  }

  TagjoinException wrong(String name, String wanted) {
    return TagjoinException.wrongJob(
        "'%s' takes %s, not %s.",
        name, wanted, Phrases.quoted(String.valueOf(values.getRaw(name))));
  }

  Map<String, String> startingWith(String prefix) {
    Map<String, String> found = new TreeMap<>();
    values.getPropsWithPrefix(prefix).forEach((rest, value) -> found.put(prefix + rest, value));
    return found;
  }

  /** What to send to Oozie. The caller adds the path that says what kind of job it is. */
  Properties forOozie() {
    Properties all = new Properties();
    for (Map.Entry<String, String> entry : values) {
      // Oozie fails on an empty value, so it is left out and the default applies.
      if (!entry.getValue().isEmpty()) {
        all.setProperty(
            entry.getKey(),
            RESERVED.contains(entry.getKey())
                ? find(entry.getKey()).orElse(NameValues.NONE)
                : entry.getValue());
      }
    }
    // The addresses come from the deployment, so a new one also reaches a running coordinator.
    all.remove(NOTIFY);
    all.remove(WORKFLOW_PATH);
    all.remove(COORDINATOR_PATH);
    all.setProperty(REPLACE, matching(REPLACE, "false", "true|false", "true or false"));
    return all;
  }

  /** The deployed folder. An Oozie user may have set it under Oozie's own name. */
  Path app(Configuration conf) throws IOException {
    String written =
        find(APP)
            .or(() -> find(WORKFLOW_PATH))
            .or(() -> find(COORDINATOR_PATH))
            .orElseGet(() -> require(APP, "--app URI"));
    if (!written.matches("[\\w:/.@=+~-]+")) {
      throw TagjoinException.wrongJob(
          "Oozie cannot use %s as '%s'. Keep to ASCII letters, digits, '_', '-' and '.'.",
          Phrases.quoted(written), APP);
    }
    return onCluster(APP, written, conf);
  }

  /** Resolves a path on the cluster. One without a scheme is on the name node. */
  Path onCluster(String name, String written, Configuration conf) throws IOException {
    Configuration cluster = new Configuration(conf);
    find(NAME_NODE)
        .ifPresent(
            uri ->
                cluster.set(
                    FileSystem.FS_DEFAULT_NAME_KEY,
                    matching(NAME_NODE, uri, "\\w+://[^\\s]+", "a URI such as hdfs://host:8020")));
    FileSystem home = FileSystem.get(cluster);
    Path path = new Location(home.getHomeDirectory(), written).resolve(cluster);
    if (Storage.isLocal(path)) {
      throw TagjoinException.wrongJob(
          "'%s' is %s, on this machine, where Oozie cannot see it. Give an hdfs:// URI, or set '%s'"
              + " or HADOOP_CONF_DIR.",
          name, written, NAME_NODE);
    }
    return path;
  }
}
