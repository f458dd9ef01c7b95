package tagjoin.cli.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tagjoin.api.Job;
import tagjoin.spec.Control;
import tagjoin.spec.JobSpec;
import tagjoin.spec.JoinType;
import tagjoin.spec.Location;
import tagjoin.spec.TableSpec;
import tagjoin.spec.yaml.JobDraft;
import tagjoin.spec.yaml.JobFile;

/**
 * The job that a {@code join} or {@code diff} command line stands for. It is written as a job file
 * in memory and parsed back, so the job that runs and the one that {@code --print-job} prints
 * cannot differ.
 *
 * @param settings each {@code --set}, in order
 */
record CommandJob(
    OneJoin command,
    String left,
    String right,
    List<String> on,
    List<String> settings,
    Map<String, String> params,
    Delivery delivery) {
  /** Stands in messages where a job file's name would. */
  static final String NAME = "the command";

  boolean hasAKey() {
    JobDraft draft = draft(delivery.purpose());
    return !command.needsAKey() || Stream.of("on", "as_of", "match").anyMatch(draft::joinHas);
  }

  /** Returns the job with a dummy key, so that its tables can be sampled when no key was given. */
  JobSpec withAnyKey() {
    return load(draft(delivery.purpose()).set("joins.0.on", "key"), delivery.folderToPrint());
  }

  JobFileOptions.Parsed toRun(String out) {
    JobDraft draft = complete(delivery.purpose());
    return new JobFileOptions.Parsed(
        Job.of(NAME, draft.settings()).withParams(params).withOutput(out), load(draft, out));
  }

  /**
   * Returns the job file's text. {@code here} is put before each relative path, since a job file
   * resolves paths against its own folder.
   */
  String toPrint(String here) {
    JobDraft draft = complete(OneJoin.Purpose.JOB_FILE);
    JobSpec job = load(draft, delivery.folderToPrint());
    for (TableSpec table : job.tables().stream().filter(own -> own.iceberg() == null).toList()) {
      List<String> paths = new ArrayList<>(table.template().lines().toList());
      for (int i = 0; i < paths.size(); i++) {
        paths.set(i, from(here, paths.get(i), table.paths().get(i)));
      }
      draft.set("tables." + table.name() + ".path", paths.size() == 1 ? paths.get(0) : paths);
      Control control = table.settings().control();
      if (control != null) {
        draft.set(
            "tables." + table.name() + ".control.path",
            from(here, control.template(), control.path()));
      }
    }
    draft.set("output.path", from(here, delivery.folderToPrint(), job.output().path()));
    return draft.text();
  }

  private static String from(String here, String written, Location filled) {
    return filled.prefix().isEmpty() && !filled.isStandardInput() ? here + written : written;
  }

  private JobDraft complete(OneJoin.Purpose purpose) {
    JobDraft draft = draft(purpose);
    command.complete(draft, load(draft, delivery.folderToPrint()));
    return draft;
  }

  private JobDraft draft(OneJoin.Purpose purpose) {
    JobDraft draft = new JobDraft().set("name", command.isDiff() ? "diff" : "join");
    if (!params.isEmpty()) {
      draft.set("params", params);
    }
    draft
        .set("tables.left.path", left)
        .set("tables.right.path", right)
        .set("from", "left")
        .set("joins.0.table", "right")
        .set("joins.0.type", JoinType.INNER);
    if (!on.isEmpty()) {
      draft.set("joins.0.on", on);
    }
    // A person is watching, so an empty table or no match at all only warns.
    if (purpose != OneJoin.Purpose.JOB_FILE) {
      draft
          .set("tables.left.checks.min_rows", 0)
          .set("tables.right.checks.min_rows", 0)
          .set("joins.0.checks.max_unmatched_left", "100%");
    }
    draft.set("output.path", delivery.folderToPrint());
    command.addTo(draft, purpose);
    delivery.addTo(draft);
    settings.forEach(draft::set);
    command.addDefaults(draft);
    return draft;
  }

  private JobSpec load(JobDraft draft, String out) {
    return JobFile.of(NAME, draft.text())
        .toJob(Location.fromCurrentFolder("").base(), params, Location.fromCurrentFolder(out));
  }
}
