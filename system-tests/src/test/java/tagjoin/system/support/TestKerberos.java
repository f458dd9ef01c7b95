package tagjoin.system.support;

import java.io.IOException;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.kerby.kerberos.kerb.client.KrbClient;

/**
 * A key distribution centre. Once it is started, {@link TestHadoop} and {@link TestOozie} are
 * secure.
 */
public final class TestKerberos {
  static final String DAEMON_USER = "hadoop";
  private static final String DAEMON = DAEMON_USER + "/localhost@EXAMPLE.COM";
  private static final String WEB = "HTTP/localhost@EXAMPLE.COM";

  private static MiniKdc kdc;
  private static Path keytab;

  private TestKerberos() {}

  /** The users are etl, in a group of that name, and analyst, in analysts. */
  public static synchronized void start() throws Exception {
    Path home = Sandbox.folder("kdc");
    keytab = home.resolve("all.keytab");
    kdc = new MiniKdc(MiniKdc.createConf(), home.toFile());
    kdc.start();
    kdc.createPrincipal(
        keytab.toFile(), DAEMON_USER + "/localhost", "HTTP/localhost", "etl", "analyst");
    Configuration conf = new Configuration();
    daemonSettings().forEach(conf::set);
    UserGroupInformation.setConfiguration(conf);
    UserGroupInformation.loginUserFromKeytab(DAEMON, keytab.toString());
  }

  static boolean isOn() {
    return kdc != null;
  }

  /** What every JVM needs to find the realm. */
  static String javaOption() {
    return isOn() ? " -Djava.security.krb5.conf=" + kdc.getKrb5conf() : "";
  }

  /** What clients are told too. */
  static Map<String, String> siteSettings() {
    Map<String, String> settings = new TreeMap<>();
    if (isOn()) {
      settings.put("hadoop.security.authentication", "kerberos");
      Stream.of(
              "dfs.namenode.kerberos",
              "dfs.datanode.kerberos",
              "yarn.resourcemanager",
              "yarn.nodemanager",
              "mapreduce.jobhistory")
          .forEach(daemon -> settings.put(daemon + ".principal", DAEMON));
    }
    return settings;
  }

  static Map<String, String> daemonSettings() {
    Map<String, String> settings = siteSettings();
    if (isOn()) {
      Stream.of(
              "dfs.namenode.keytab.file",
              "dfs.datanode.keytab.file",
              "dfs.web.authentication.kerberos.keytab",
              "yarn.resourcemanager.keytab",
              "yarn.nodemanager.keytab",
              "mapreduce.jobhistory.keytab")
          .forEach(name -> settings.put(name, keytab.toString()));
      settings.put("dfs.web.authentication.kerberos.principal", WEB);
      settings.put("dfs.block.access.token.enable", "true");
      settings.put("ignore.secure.ports.for.testing", "true");
      settings.put(
          "hadoop.user.group.static.mapping.overrides", "hadoop=hadoop;etl=etl;analyst=analysts");
      settings.put("hadoop.proxyuser." + DAEMON_USER + ".hosts", "*");
      settings.put("hadoop.proxyuser." + DAEMON_USER + ".users", "*");
    }
    return settings;
  }

  static Map<String, String> oozieSettings() {
    return !isOn()
        ? Map.of()
        : Map.of(
            "oozie.service.HadoopAccessorService.kerberos.enabled",
            "true",
            "oozie.service.HadoopAccessorService.keytab.file",
            keytab.toString(),
            "oozie.service.HadoopAccessorService.kerberos.principal",
            DAEMON,
            "oozie.authentication.type",
            "kerberos",
            "oozie.authentication.kerberos.principal",
            WEB,
            "oozie.authentication.kerberos.keytab",
            keytab.toString());
  }

  /** The package, run by someone who has no ticket. */
  public static Installed withoutTicket(Path folder) throws IOException {
    Path home = Sandbox.folder("home");
    return new Installed(folder)
        .with("JAVA_OPTS", "-Duser.home=" + home + javaOption())
        .with("KRB5CCNAME", home.resolve("none"));
  }

  /** The package, run by someone who has done kinit. */
  public static Installed as(String user, Path folder) throws Exception {
    Path cache = Sandbox.folder("tickets").resolve(user);
    KrbClient client = new KrbClient(kdc.getKrb5conf().getParentFile());
    client.init();
    client.storeTicket(
        client.requestTgt(user + "@" + kdc.getRealm(), keytab.toFile()), cache.toFile());
    return withoutTicket(folder).with("KRB5CCNAME", cache);
  }

  /** HDFS as that user sees it. */
  public static FileSystem hdfsAs(String user) throws Exception {
    FileSystem daemons = TestHadoop.fs();
    return UserGroupInformation.loginUserFromKeytabAndReturnUGI(user, keytab.toString())
        .doAs(
            (PrivilegedExceptionAction<FileSystem>)
                () -> FileSystem.get(daemons.getUri(), daemons.getConf()));
  }
}
