package tagjoin.system.support;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.EnumSet;
import javax.servlet.DispatcherType;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.action.hadoop.LauncherAM;
import org.apache.oozie.service.Services;
import org.apache.oozie.service.ShareLibService;
import org.apache.oozie.servlet.AuthFilter;
import org.apache.oozie.servlet.CallbackServlet;
import org.apache.oozie.servlet.HostnameFilter;
import org.apache.oozie.servlet.V1JobsServlet;
import org.apache.oozie.servlet.V2AdminServlet;
import org.apache.oozie.servlet.V2JobServlet;
import org.apache.oozie.servlet.VersionServlet;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.servlet.FilterHolder;
import org.eclipse.jetty.servlet.ServletContextHandler;

/** The real Oozie engine and its REST API on {@link TestHadoop}. It starts without a sharelib. */
public final class TestOozie {
  private static String url;
  private static GreenMail mail;

  private TestOozie() {}

  public static synchronized String url() throws Exception {
    if (url == null) {
      // Bound first, because Oozie needs the port for the launcher's callback address.
      Server http = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      ServerConnector connector = (ServerConnector) http.getConnectors()[0];
      connector.open();
      // Kerberos knows the server by its name.
      url =
          "http://"
              + (TestKerberos.isOn() ? "localhost" : TestHadoop.LOOPBACK)
              + ":"
              + connector.getLocalPort()
              + "/oozie";
      startEngine(Sandbox.folder("oozie"));
      serve(http);
    }
    return url;
  }

  /** The SMTP server that Oozie sends to. */
  public static synchronized GreenMail mail() {
    if (mail == null) {
      mail = new GreenMail(new ServerSetup(0, TestHadoop.LOOPBACK, ServerSetup.PROTOCOL_SMTP));
      mail.start();
    }
    return mail;
  }

  /** A java action needs only the launcher's jar from the sharelib. */
  public static void installSharelib() throws Exception {
    TestHadoop.fs()
        .copyFromLocalFile(
            new Path(LauncherAM.class.getProtectionDomain().getCodeSource().getLocation().toURI()),
            sharelib("oozie/launcher.jar"));
    Services.get().get(ShareLibService.class).updateShareLib();
  }

  private static Path sharelib(String name) {
    return new Path("/user/" + TestHadoop.USER + "/share/lib/" + name);
  }

  private static void startEngine(java.nio.file.Path home) throws Exception {
    TestHadoop.fs().mkdirs(sharelib(""));
    Configuration site = new Configuration(false);
    site.set("oozie.base.url", url);
    // Replaces the default metrics service, which needs the Graphite and Ganglia libraries.
    site.set(
        "oozie.services.ext",
        "org.apache.oozie.service.InstrumentationService,org.apache.oozie.service.EventHandlerService,org.apache.oozie.sla.service.SLAService");
    site.set(
        "oozie.service.EventHandlerService.event.listeners",
        "org.apache.oozie.sla.listener.SLAJobEventListener,org.apache.oozie.sla.listener.SLAEmailEventListener");
    site.set("oozie.service.EventHandlerService.worker.interval", "1");
    site.set("oozie.sla.service.SLAService.check.interval", "2");
    site.set("oozie.email.smtp.host", TestHadoop.LOOPBACK);
    site.setInt("oozie.email.smtp.port", mail().getSmtp().getPort());
    site.set("oozie.service.JPAService.jdbc.url", "jdbc:derby:memory:oozie;create=true");
    site.set("oozie.service.JPAService.create.db.schema", "true");
    // The default list also loads the Hive and Git actions and their libraries.
    site.set(
        "oozie.service.ActionService.executor.classes",
        "org.apache.oozie.action.decision.DecisionActionExecutor,"
            + "org.apache.oozie.action.hadoop.JavaActionExecutor,org.apache.oozie.action.email.EmailActionExecutor");
    site.set("oozie.launcher.default.memory.mb", "512");
    // Both default to a minute: the check for the done-flag, and the roll-up of a coordinator's
    // status.
    site.set("oozie.service.coord.input.check.requeue.interval", "500");
    site.set("oozie.service.StatusTransitService.statusTransit.interval", "1");
    TestKerberos.oozieSettings().forEach(site::set);
    TestHadoop.write(site, home.resolve("conf/oozie-site.xml"));
    Configuration cluster = TestHadoop.site();
    if (TestKerberos.isOn()) {
      // Each task then needs tokens in a container of its own.
      cluster.setBoolean("mapreduce.job.ubertask.enable", false);
    }
    TestHadoop.write(cluster, home.resolve("conf/hadoop-conf/core-site.xml"));
    Files.createDirectories(home.resolve("conf/action-conf"));
    System.setProperty("oozie.home.dir", home.toString());
    System.setProperty("oozie.log4j.file", "log4j.properties");
    System.setProperty("derby.stream.error.file", home.resolve("derby.log").toString());
    new Services().init();
  }

  private static void serve(Server http) throws Exception {
    ServletContextHandler context = new ServletContextHandler(http, "/oozie");
    context.addFilter(HostnameFilter.class, "/*", EnumSet.of(DispatcherType.REQUEST));
    // The client logs in at /versions. One filter serves both paths, so its cookie is valid on
    // both.
    FilterHolder auth = new FilterHolder(AuthFilter.class);
    context.addFilter(auth, "/versions", EnumSet.of(DispatcherType.REQUEST));
    context.addFilter(auth, "/v2/*", EnumSet.of(DispatcherType.REQUEST));
    context.addServlet(VersionServlet.class, "/versions");
    context.addServlet(CallbackServlet.class, "/callback/*");
    context.addServlet(V1JobsServlet.class, "/v2/jobs");
    context.addServlet(V2JobServlet.class, "/v2/job/*");
    context.addServlet(V2AdminServlet.class, "/v2/admin/*");
    http.start();
  }
}
