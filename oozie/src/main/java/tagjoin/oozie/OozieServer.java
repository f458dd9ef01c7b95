package tagjoin.oozie;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.HttpURLConnection;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.oozie.client.AuthOozieClient;
import org.apache.oozie.client.OozieClient;
import org.apache.oozie.client.OozieClientException;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Causes;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.storage.Retries;

/** Oozie's client, with each way that it can fail turned into one line and an exit code. */
public final class OozieServer {
  private static final String TIMEOUT_MILLIS = "60000";
  private static final long POLL_MILLIS = 500;
  private static final int POLL_TRIES = 20;

  /**
   * Oozie's codes for a bad request, property, definition or job id, and for a job in the wrong
   * state.
   */
  private static final Pattern WRONG_REQUEST =
      Pattern.compile("E0[3457]\\d\\d|E060[45]|E08\\d\\d|E10\\d\\d|HTTP error code: 400");

  /** One call of the client. */
  public interface Call<T> {
    T on(OozieClient client) throws OozieClientException;
  }

  private final String url;
  private final OozieClient client;

  /**
   * Creates a client. {@code auth} is simple or kerberos; null tries Kerberos and falls back to
   * simple, as Oozie's own command does.
   */
  public OozieServer(String url, @Nullable String auth) {
    if (!url.matches("https?://[^\\s/]+(/\\S*)?")) {
      throw TagjoinException.wrongJob(
          "%s is not the URL of an Oozie server, such as http://host:11000/oozie.",
          Phrases.quoted(url));
    }
    if (auth != null && !auth.matches("(?i)simple|kerberos")) {
      throw TagjoinException.wrongJob(
          "The authentication is simple or kerberos, not %s.", Phrases.quoted(auth));
    }
    // The client logs in on connections of its own, which only these properties reach.
    System.getProperties().putIfAbsent("sun.net.client.defaultConnectTimeout", TIMEOUT_MILLIS);
    System.getProperties().putIfAbsent("sun.net.client.defaultReadTimeout", TIMEOUT_MILLIS);
    this.url = url;
    this.client =
        new AuthOozieClient(url, auth) {
          /** The client's own version prints a stack trace, after retrying for half a minute. */
          @Override
          protected HttpURLConnection createRetryableConnection(URL target, String method)
              throws IOException {
            try {
              return createConnection(target, method);
            } catch (OozieClientException e) {
              throw new IOException(e);
            }
          }
        };
  }

  public <T> T call(Call<T> call) {
    try {
      return call.on(client);
    } catch (OozieClientException e) {
      throw explain(e).because(e);
    }
  }

  /**
   * Makes a call while waiting for a job. It retries if the server fails briefly, since the job
   * keeps running.
   */
  <T> T poll(Call<T> call) throws InterruptedIOException {
    for (int tries = 1; ; tries++) {
      try {
        return call(call);
      } catch (TagjoinException e) {
        if (e.exit() != ExitCode.BROKEN || tries == POLL_TRIES) {
          throw e;
        }
        pause();
      }
    }
  }

  static void pause() throws InterruptedIOException {
    Retries.pause(POLL_MILLIS);
  }

  /** Starts a workflow or a coordinator, and returns its id. */
  public String start(Properties job) {
    Properties asUser = client.createConfiguration();
    asUser.putAll(job);
    return call(oozie -> oozie.run(asUser));
  }

  public void kill(String id) {
    call(
        oozie -> {
          oozie.kill(id);
          return id;
        });
  }

  /**
   * Checks that Oozie has its sharelib. Without it Oozie accepts a job, and then fails every
   * action.
   */
  public void checkReady() {
    if (!call(oozie -> oozie.listShareLib("oozie")).contains(".jar")
        && !"true".equals(settings().get("oozie.action.ship.launcher.jar"))) {
      throw TagjoinException.broken(
          "Oozie at %s has no sharelib, so no action can start. Nothing was submitted. Its"
              + " administrator can run 'oozie-setup.sh sharelib create'.",
          url);
    }
  }

  /** Checks that Oozie loads its SLA services. Without them it accepts an SLA and ignores it. */
  public void checkWatchesSlas() {
    String listeners = "oozie.service.EventHandlerService.event.listeners";
    String loaded =
        Stream.of("oozie.services", "oozie.services.ext", listeners)
            .map(settings()::get)
            .collect(Collectors.joining(","));
    List<String> missing =
        Stream.of(
                "EventHandlerService", "SLAService", "SLAJobEventListener", "SLAEmailEventListener")
            .filter(part -> !loaded.contains(part))
            .toList();
    if (!missing.isEmpty()) {
      throw TagjoinException.wrongJob(
          "Oozie at %s would not watch an SLA, since it does not load %s. Nothing was scheduled."
              + " Ask its administrator, or leave out --sla.",
          url, Phrases.some(missing));
    }
  }

  private Map<String, String> settings() {
    return call(OozieClient::getServerConfiguration);
  }

  private TagjoinException explain(OozieClientException e) {
    String line = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
    if (e.getErrorCode().matches("E060[45]")) {
      return TagjoinException.wrongJob(
          "Oozie at %s does not know that job. Check the id. (%s)", url, line);
    }
    if (WRONG_REQUEST.matcher(e.getErrorCode()).matches()) {
      return TagjoinException.wrongJob("Oozie refused: %s", line);
    }
    if (e.getErrorCode().startsWith("E")) {
      return TagjoinException.broken("Oozie failed: %s", line);
    }
    return TagjoinException.broken(
        "Cannot use Oozie at %s: %s. Check the URL and, with Kerberos, your ticket.",
        url, e.getCause() == null ? line : Causes.describe(e.getCause()));
  }
}
