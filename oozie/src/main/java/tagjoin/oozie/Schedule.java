package tagjoin.oozie;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import tagjoin.common.message.TagjoinException;
import tagjoin.spec.NameValues;
import tagjoin.storage.Storage;

/**
 * The properties that start a coordinator for a deployed job.
 *
 * @param awaited the files that each day waits for, to show to the user
 */
public record Schedule(Properties properties, List<String> awaited) {
  private static final DateTimeFormatter OOZIE_TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm'Z'").withZone(ZoneOffset.UTC);
  private static final LocalDate FAR_FUTURE = LocalDate.of(2100, 1, 1);

  public static Schedule of(DeployedApp app, JobProperties given, Configuration conf)
      throws IOException {
    String dateParam = app.get(JobProperties.DATE_PARAM);
    if (!app.file().params().contains(dateParam)) {
      throw TagjoinException.wrongJob(
          "The job has no parameter '%s' to take each run's date. Use ${%s} in its paths, or deploy"
              + " with --date-param NAME.",
          dateParam, dateParam);
    }
    DatedPaths paths = new DatedPaths(app, given, app.params(given), conf);
    Properties all = given.forOozie();
    if (!paths.isOutputDated()) {
      throw TagjoinException.wrongJob(
          "output.%s has no ${%s}, so a late day could overwrite a newer day's output. Add the date"
              + " to it.",
          paths.job().output().iceberg() == null ? "path" : "partition", dateParam);
    }
    all.setProperty(JobProperties.NAME_NODES, app.nameNodes(paths.job(), given, conf));
    all.setProperty(JobProperties.SCHEDULED_INPUTS, app.get(JobProperties.DEPLOYED_INPUTS));
    Path coordinator = app.path();
    if (given.find(JobProperties.SLA_MINUTES).isPresent()) {
      setSla(app, given, all);
      coordinator = Storage.child(app.path(), DeployedApp.SLA_COORDINATOR);
    }
    all.setProperty(JobProperties.COORDINATOR_PATH, coordinator.toString());
    if (all.containsKey(JobProperties.ACCEPT)) {
      throw TagjoinException.wrongJob(
          "A schedule cannot accept a check; only 'rerun --accept' can, for the days that it"
              + " reruns. Remove 'accept' from the properties.");
    }
    all.setProperty(JobProperties.APP, app.path().toString());
    Stream.of(JobProperties.JOB_NAME, JobProperties.DATE_PARAM, JobProperties.DATE_FORMAT)
        .forEach(name -> all.setProperty(name, app.get(name)));
    setTimes(given, all);

    String flag = given.matching(JobProperties.DONE_FLAG, "_SUCCESS", "[\\w.-]+", "a file's name");
    all.setProperty(JobProperties.DONE_FLAG, flag);
    all.setProperty(JobProperties.OUTPUT, paths.output());
    List<String> awaited = new ArrayList<>();
    for (DatedPaths.Input input : paths.inputs()) {
      all.setProperty("input" + (awaited.size() + 1), input.template());
      awaited.add(input.isFile() ? input.template() : input.template() + "/" + flag);
    }
    return new Schedule(all, awaited.stream().distinct().toList());
  }

  private static void setSla(DeployedApp app, JobProperties given, Properties all) {
    String deployed = app.defaults().getOrDefault(JobProperties.NOTIFY, NameValues.NONE);
    if (deployed.equals(NameValues.NONE)) {
      throw TagjoinException.wrongJob(
          "An SLA needs an address to send its alerts to. Deploy with --notify ADDRESS first.");
    }
    all.setProperty(JobProperties.SLA_CONTACT, deployed);
    all.setProperty(
        JobProperties.SLA_MINUTES,
        given.matching(JobProperties.SLA_MINUTES, "", "[1-9]\\d{0,5}", "a number of minutes"));
  }

  private static void setTimes(JobProperties given, Properties all) {
    String zone = given.find(JobProperties.TIMEZONE).orElse("UTC");
    if (!ZoneId.getAvailableZoneIds().contains(zone)) {
      throw given.wrong(JobProperties.TIMEZONE, "a time zone such as Europe/Paris or UTC");
    }
    Instant start = time(given, JobProperties.START, zone);
    Instant end =
        given.find(JobProperties.END).isPresent()
            ? time(given, JobProperties.END, zone)
            : FAR_FUTURE.atStartOfDay(ZoneId.of(zone)).toInstant();
    if (!end.isAfter(start)) {
      throw given.wrong(JobProperties.END, "a time after the start");
    }
    all.setProperty(JobProperties.TIMEZONE, zone);
    all.setProperty(JobProperties.START, OOZIE_TIME.format(start));
    all.setProperty(JobProperties.END, OOZIE_TIME.format(end));
    all.setProperty(
        JobProperties.FIRST_INSTANCE, OOZIE_TIME.format(start.minus(Duration.ofDays(1))));
    all.setProperty(
        JobProperties.EVERY_DAYS,
        given.matching(JobProperties.EVERY_DAYS, "1", "[1-9]\\d{0,3}", "a number of days"));
    String timeout = "a number of minutes, or -1 for as long as the server allows";
    all.setProperty(
        JobProperties.TIMEOUT_MINUTES,
        given.matching(JobProperties.TIMEOUT_MINUTES, "1440", "-1|\\d{1,7}", timeout));
  }

  private static Instant time(JobProperties given, String name, String zoneId) {
    String text = given.require(name, "--" + name + " TIME");
    ZoneId zone = ZoneId.of(zoneId);
    try {
      if (!text.contains("T")) {
        return LocalDate.parse(text).atStartOfDay(zone).toInstant();
      }
      return text.matches(".*T[\\d:]+")
          ? LocalDateTime.parse(text).atZone(zone).toInstant()
          : OffsetDateTime.parse(text).toInstant();
    } catch (DateTimeParseException invalid) {
      throw given.wrong(
          name,
          "a date such as 2026-01-31, or a time such as 2026-01-31T02:00 or 2026-01-31T02:00Z");
    }
  }
}
