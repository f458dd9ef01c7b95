package tagjoin.oozie;

import java.io.IOException;
import java.util.Optional;

/** The parts of the XML files by which Oozie tells someone of a bad night. */
final class Alerts {
  /** The coordinator with an SLA, which lies beside the plain one. */
  static final String COORDINATOR = "coordinator-sla.xml";

  private static final String ADDRESS = "[\\w.+'-]+@[\\w.-]+";

  private Alerts() {}

  /** Empty if no one is to be told. */
  static Optional<String> addresses(JobProperties properties) {
    return properties
        .find(JobProperties.NOTIFY)
        .map(
            given ->
                properties
                    .matching(
                        JobProperties.NOTIFY,
                        given,
                        ADDRESS + "(, ?" + ADDRESS + ")*",
                        "e-mail addresses with commas between")
                    .replace(" ", ""));
  }

  static String withMail(String workflow) throws IOException {
    return workflow
        .replace("<error to=\"fail\"/>", "<error to=\"notify\"/>")
        .replace(
            "  <kill name=\"fail\">", Deployer.resource("notify.xml") + "  <kill name=\"fail\">");
  }

  static String withSla(String coordinator) throws IOException {
    return coordinator.replace("  </action>", Deployer.resource("sla.xml") + "  </action>");
  }
}
