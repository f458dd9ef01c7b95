package tagjoin.oozie;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.util.HashSet;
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
import tagjoin.spec.CatalogSpec;
import tagjoin.spec.Location;
import tagjoin.spec.NameValues;
import tagjoin.storage.Storage;

/**
 * Oozie's {@code job.properties}, overridden by the command's options. All of it is passed to
 * Oozie.
 */
public final class JobProperties {
  private static final Set<String> RESERVED = new HashSet<>();

  public static final String APP = reserve("app");
  public static final String DATA_ROOT = reserve("dataRoot");
  public static final String NAME_NODE = reserve("nameNode");
  public static final String RESOURCE_MANAGER = reserve("resourceManager");
  public static final String DATE_PARAM = reserve("dateParam");
  public static final String DATE_FORMAT = reserve("dateFormat");
  public static final String START = reserve("start");
  public static final String END = reserve("end");
  public static final String TIMEZONE = reserve("timezone");
  public static final String EVERY_DAYS = reserve("everyDays");
  public static final String TIMEOUT_MINUTES = reserve("timeoutMinutes");
  public static final String DONE_FLAG = reserve("doneFlag");
  public static final String PARAMS = reserve("params");
  public static final String SETTINGS = reserve("settings");
  public static final String REPLACE = reserve("replace");
  static final String AND_LATER = reserve("andLater");
  public static final String ACCEPT = reserve("accept");
  public static final String NOTIFY = reserve("notify");
  public static final String SLA_MINUTES = reserve("slaMinutes");

  static final String QUEUE = reserve("queueName");
  static final String RELEASE = reserve("release");
  static final String JOB_NAME = reserve("jobName");
  static final String JOB_FILE = reserve("jobFile");
  static final String DEPLOYED_SETTINGS = reserve("deployedSettings");
  static final String DEPLOYED_INPUTS = reserve("deployedInputs");
  static final String SCHEDULED_INPUTS = reserve("scheduledInputs");
  static final String PARAM_PROPERTIES = reserve("paramProperties");
  static final String NOMINAL_DATE = reserve("nominalDate");
  static final String NAME_NODES = reserve("nameNodes");
  static final String DEPLOYED_NAME_NODES = reserve("deployedNameNodes");
  static final String OUTPUT = reserve("output");
  static final String SLA_CONTACT = reserve("slaContact");
  static final String FIRST_INSTANCE = reserve("firstInstance");

  static final String WORKFLOW_PATH = OozieClient.APP_PATH;
  static final String COORDINATOR_PATH = OozieClient.COORDINATOR_APP_PATH;

  private static final String ADDRESS = "[\\w.+'-]+@[\\w.-]+";

  /** Hadoop's class expands {@code ${name}} as Oozie does. */
  private final Configuration values = new Configuration(false);

  private static String reserve(String name) {
    RESERVED.add(name);
    return name;
  }

  /**
   * Whether the XML files use a property. A job's parameter with such a name cannot be set as a
   * property.
   */
  static boolean isReserved(String name) {
    return RESERVED.contains(name);
  }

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

  /** Returns the addresses that get a mail when a run stops, or {@link NameValues#NONE}. */
  String addresses() {
    String pattern = ADDRESS + "(, ?" + ADDRESS + ")*";
    return find(NOTIFY).isEmpty()
        ? NameValues.NONE
        : matching(NOTIFY, "", pattern, "e-mail addresses separated by commas").replace(" ", "");
  }

  /**
   * Refuses Hadoop settings that hold secrets. Oozie shows a job's properties to everyone, and the
   * deployed ones are in a world-readable file.
   */
  void refuseSecrets(Configuration conf) {
    ConfigRedactor redactor = new ConfigRedactor(conf);
    for (Map.Entry<String, String> setting : pairs(SETTINGS).entrySet()) {
      String name = setting.getKey();
      String value = setting.getValue();
      boolean ofTheCatalog =
          name.startsWith(CatalogSpec.HADOOP_PREFIX) && CatalogSpec.isSecret(name, value);
      if (ofTheCatalog
          || (!name.endsWith("algorithm") && !redactor.redact(name, value).equals(value))) {
        throw TagjoinException.wrongJob(
            "The setting %s is a secret, and Oozie would show it to everyone. Nothing was sent."
                + " Store it with 'hadoop credential create', and set"
                + " hadoop.security.credential.provider.path.",
            name);
      }
    }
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
    String problem = "'" + name + "' is not set. Give " + option + ", or set it in job.properties.";
    return find(name).orElseThrow(() -> TagjoinException.wrongJob("%s", problem));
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
        String name = entry.getKey();
        all.setProperty(
            name, isReserved(name) ? find(name).orElse(NameValues.NONE) : entry.getValue());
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
    if (find(NAME_NODE).isPresent()) {
      String uri = matching(NAME_NODE, "", "\\w+://[^\\s]+", "a URI such as hdfs://host:8020");
      cluster.set(FileSystem.FS_DEFAULT_NAME_KEY, uri);
    }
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
