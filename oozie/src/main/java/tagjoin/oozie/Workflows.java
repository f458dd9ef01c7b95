package tagjoin.oozie;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.OozieClient;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.spec.NameValues;

/** Follows, describes and reruns workflows. */
public record Workflows(OozieServer server) {

  private static final Pattern EXIT = Pattern.compile("exit ([123]): (.*)", Pattern.DOTALL);
  private static final Set<WorkflowJob.Status> ENDED =
      Set.of(WorkflowJob.Status.SUCCEEDED, WorkflowJob.Status.KILLED, WorkflowJob.Status.FAILED);

  private static final Set<WorkflowAction.Status> PRINTED =
      Set.of(WorkflowAction.Status.RUNNING, WorkflowAction.Status.OK);

  public List<String> describe(String id) {
    WorkflowJob job = server.call(oozie -> oozie.getJobInfo(id));
    return Stream.concat(
            Stream.of(id + " " + job.getAppName() + ": " + job.getStatus()),
            stages(job).map(action -> "  " + describe(action)))
        .toList();
  }

  /**
   * Prints each change of an action's status until the workflow ends. If it fails, throws with the
   * exit code that {@code tagjoin run} would have given.
   */
  public void await(String id, Consumer<String> say) throws InterruptedIOException {
    Map<String, String> printed = new HashMap<>();
    while (true) {
      WorkflowJob job = server.poll(oozie -> oozie.getJobInfo(id));
      for (WorkflowAction action : stages(job).toList()) {
        String line = describe(action);
        if (PRINTED.contains(action.getStatus())
            && !line.equals(printed.put(action.getName(), line))) {
          say.accept(line);
        }
      }
      if (job.getStatus() == WorkflowJob.Status.SUCCEEDED) {
        return;
      }
      if (ENDED.contains(job.getStatus()) || job.getStatus() == WorkflowJob.Status.SUSPENDED) {
        throw failure(job);
      }
      OozieServer.pause();
    }
  }

  /**
   * Runs a workflow again with the job as it is deployed now. After a failure only the failed
   * actions run; each still redoes what has gone stale.
   */
  public void rerun(String id, Rerun options, Configuration conf) throws IOException {
    WorkflowJob job = server.call(oozie -> oozie.getJobInfo(id));
    if (!ENDED.contains(job.getStatus())) {
      throw TagjoinException.wrongJob(
          "%s is %s. Wait for it to end, or kill it.", id, job.getStatus());
    }
    DeployedApp app =
        DeployedApp.at(new Path(job.getAppPath().replaceFirst("/workflow\\.xml$", "")), conf);
    app.checkAccepts(options.accept());
    if (options.andLater()) {
      app.checkSupports(JobProperties.AND_LATER, "--and-later");
    }
    Properties again = server.call(OozieClient::createConfiguration);
    again.setProperty(JobProperties.WORKFLOW_PATH, job.getAppPath());
    DeployedApp.OF_THE_RELEASE.stream()
        .filter(app.defaults()::containsKey)
        .forEach(name -> again.setProperty(name, app.get(name)));
    // A workflow remembers these from its last rerun, so each is always set.
    again.setProperty(JobProperties.REPLACE, Boolean.toString(options.replace()));
    again.setProperty(JobProperties.AND_LATER, Boolean.toString(options.andLater()));
    again.setProperty(JobProperties.ACCEPT, NameValues.encodeList(options.accept()));
    // Oozie would skip a mail that it has sent, as it does any successful action, so rerun all.
    boolean mailed = job.getActions().stream().anyMatch(action -> action.getType().equals("email"));
    again.setProperty(
        OozieClient.RERUN_FAIL_NODES,
        Boolean.toString(job.getStatus() != WorkflowJob.Status.SUCCEEDED && !mailed));
    server.call(
        oozie -> {
          oozie.reRun(id, again);
          return id;
        });
  }

  private static Stream<WorkflowAction> stages(WorkflowJob job) {
    return job.getActions().stream().filter(action -> action.getType().equals("java"));
  }

  private static String describe(WorkflowAction action) {
    String counts =
        Objects.requireNonNullElse(action.getData(), "")
            .lines()
            .filter(
                line ->
                    !line.startsWith("#")
                        && !line.startsWith("status=staged")
                        && !line.startsWith("alerts="))
            .sorted()
            .collect(joining(" "));
    String detail = Objects.requireNonNullElse(action.getErrorMessage(), counts);
    return (action.getName() + ": " + action.getStatus() + " " + detail).strip();
  }

  private static TagjoinException failure(WorkflowJob job) {
    WorkflowAction failed =
        stages(job).filter(action -> action.getErrorCode() != null).findFirst().orElse(null);
    if (failed == null) {
      return TagjoinException.broken("%s is %s.", job.getId(), job.getStatus());
    }
    String message =
        Objects.requireNonNullElse(
            failed.getErrorMessage(),
            "Its launcher died. See 'yarn logs -applicationId " + failed.getExternalId() + "'.");
    if (job.getStatus() == WorkflowJob.Status.SUSPENDED) {
      return TagjoinException.broken(
          "Oozie has suspended the workflow at %s: %s. Fix that, and then run: oozie job -resume"
              + " %s",
          failed.getName(), message, job.getId());
    }
    Matcher exit = EXIT.matcher(message);
    boolean ours = exit.matches();
    return new TagjoinException(
        ours ? ExitCode.of(Integer.parseInt(exit.group(1))) : ExitCode.BROKEN,
        Message.of(
            "%s failed: %s Then run: tagjoin oozie rerun %s",
            failed.getName(),
            ours ? exit.group(2) : message,
            job.getId() + (redoesLaterDays(job) ? " --and-later" : "")));
  }

  private static boolean redoesLaterDays(WorkflowJob job) {
    Configuration properties = new Configuration(false);
    properties.addResource(IOUtils.toInputStream(job.getConf(), UTF_8));
    return "true".equals(properties.getRaw(JobProperties.AND_LATER));
  }
}
