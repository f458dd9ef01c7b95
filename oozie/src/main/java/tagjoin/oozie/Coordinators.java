package tagjoin.oozie;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.CoordinatorJob;
import org.apache.oozie.client.rest.RestConstants;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;

/**
 * Describes, reruns and waits for a coordinator's actions. Each action is the run for one date, so
 * this class calls it a day.
 */
public record Coordinators(OozieServer server) {
  private static final int DAYS_SHOWN = 31;
  private static final int PAGE = 500;
  private static final Set<CoordinatorAction.Status> ENDED =
      Set.of(
          CoordinatorAction.Status.SUCCEEDED,
          CoordinatorAction.Status.FAILED,
          CoordinatorAction.Status.KILLED,
          CoordinatorAction.Status.TIMEDOUT,
          CoordinatorAction.Status.SKIPPED,
          CoordinatorAction.Status.IGNORED);

  public static boolean isCoordinator(String id) {
    if (!id.matches("[\\w.-]+-[WC]")) {
      throw TagjoinException.wrongJob(
          "%s is not the id of a workflow or a coordinator, which ends in -W or -C.",
          Phrases.quoted(id));
    }
    return id.endsWith("C");
  }

  /** Returns a line for the coordinator, and one for each of its latest days, oldest first. */
  public List<String> describe(String id) {
    CoordinatorJob job =
        server.call(oozie -> oozie.getCoordJobInfo(id, null, 1, DAYS_SHOWN, "desc"));
    List<String> lines = new ArrayList<>();
    for (CoordinatorAction day : job.getActions()) {
      lines.add(0, "  " + dateOf(day, job) + ": " + day.getStatus() + " " + detail(day));
    }
    lines.add(0, id + " " + job.getAppName() + ": " + job.getStatus());
    return lines;
  }

  private String detail(CoordinatorAction day) {
    String workflow = day.getExternalId();
    if (workflow == null) {
      String missing = Objects.requireNonNullElse(day.getMissingDependencies(), "");
      return missing.isEmpty()
          ? Objects.requireNonNullElse(day.getErrorMessage(), "")
          : "without " + missing.replace("#", ", ");
    }
    List<String> actions =
        day.getStatus() == CoordinatorAction.Status.SUCCEEDED
            ? List.of()
            : new Workflows(server).describe(workflow);
    return workflow + (actions.size() > 1 ? actions.get(actions.size() - 1) : "");
  }

  /**
   * Reruns the days that {@code dates} name, each a date or FROM..TO, and returns their ids by
   * date.
   */
  public Map<LocalDate, String> rerun(
      String id, List<String> dates, Rerun options, Configuration conf) throws IOException {
    NavigableMap<LocalDate, CoordinatorAction> all = days(id);
    Map<LocalDate, CoordinatorAction> chosen = new TreeMap<>();
    dates.forEach(range -> chosen.putAll(within(range, all, id)));
    chosen.forEach(
        (date, day) -> {
          if (!ENDED.contains(day.getStatus())) {
            throw TagjoinException.wrongJob(
                "%s is still %s, so nothing was rerun.", date, day.getStatus());
          }
          if (!options.accept().isEmpty() && day.getExternalId() == null) {
            throw TagjoinException.wrongJob(
                "%s has never run, so no check of it has failed. Nothing was rerun. Leave out"
                    + " --accept.",
                date);
          }
        });
    if (options.andLater()) {
      checkFirstOfLaterDays(chosen);
    }
    Map<LocalDate, String> ids = new TreeMap<>();
    for (Map.Entry<LocalDate, CoordinatorAction> entry : chosen.entrySet()) {
      CoordinatorAction day = entry.getValue();
      // Oozie's client drops the properties of a coordinator's rerun, so these go to the workflow.
      if (!options.isPlain() && day.getExternalId() != null) {
        new Workflows(server).rerun(day.getExternalId(), options, conf);
      } else {
        String number = Integer.toString(day.getActionNumber());
        server.call(
            oozie ->
                oozie.reRunCoord(id, RestConstants.JOB_COORD_SCOPE_ACTION, number, false, true));
      }
      ids.put(entry.getKey(), day.getId());
    }
    return ids;
  }

  private static void checkFirstOfLaterDays(Map<LocalDate, CoordinatorAction> chosen) {
    Map.Entry<LocalDate, CoordinatorAction> first = chosen.entrySet().iterator().next();
    if (chosen.size() > 1) {
      throw TagjoinException.wrongJob(
          "--and-later redoes the later days itself, in order. Nothing was rerun. Give only --date"
              + " %s.",
          first.getKey());
    }
    if (first.getValue().getExternalId() == null) {
      throw TagjoinException.wrongJob(
          "%s has never run, so it has no workflow to take --and-later. Nothing was rerun. Rerun it"
              + " without that option first, and with it if that run asks for it.",
          first.getKey());
    }
  }

  /** Waits for a day to start its workflow, and then for that. */
  public void await(String dayId, Consumer<String> say) throws InterruptedIOException {
    while (true) {
      CoordinatorAction day = server.poll(oozie -> oozie.getCoordActionInfo(dayId));
      if (day.getExternalId() != null) {
        new Workflows(server).await(day.getExternalId(), say);
        return;
      }
      if (ENDED.contains(day.getStatus())) {
        throw TagjoinException.wrongJob("%s is %s %s", dayId, day.getStatus(), detail(day));
      }
      OozieServer.pause();
    }
  }

  private NavigableMap<LocalDate, CoordinatorAction> days(String id) {
    NavigableMap<LocalDate, CoordinatorAction> days = new TreeMap<>();
    for (int first = 1; ; first += PAGE) {
      int from = first;
      CoordinatorJob page = server.call(oozie -> oozie.getCoordJobInfo(id, null, from, PAGE));
      page.getActions().forEach(day -> days.put(dateOf(day, page), day));
      if (page.getActions().size() < PAGE) {
        return days;
      }
    }
  }

  private static Map<LocalDate, CoordinatorAction> within(
      String range, NavigableMap<LocalDate, CoordinatorAction> all, String id) {
    String[] ends = range.split("\\.\\.|::", 2);
    Map<LocalDate, CoordinatorAction> days;
    try {
      days =
          all.subMap(LocalDate.parse(ends[0]), true, LocalDate.parse(ends[ends.length - 1]), true);
    } catch (DateTimeParseException | IllegalArgumentException invalid) {
      throw TagjoinException.wrongJob(
          "--date takes a date such as 2026-01-31 or a range such as 2026-01-01..2026-01-31, not"
              + " %s.",
          Phrases.quoted(range));
    }
    if (days.isEmpty()) {
      throw TagjoinException.wrongJob(
          "%s has no run for %s. %s",
          id,
          range,
          all.isEmpty()
              ? "It has none yet."
              : "It has " + all.firstKey() + " to " + all.lastKey() + ".");
    }
    return days;
  }

  @SuppressWarnings("JavaUtilDate") // Oozie's type.
  private static LocalDate dateOf(CoordinatorAction day, CoordinatorJob job) {
    return LocalDate.ofInstant(day.getNominalTime().toInstant(), ZoneId.of(job.getTimeZone()));
  }
}
