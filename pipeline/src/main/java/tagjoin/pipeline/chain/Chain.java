package tagjoin.pipeline.chain;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.FormatMethod;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Causes;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.receipt.Receipts;
import tagjoin.ingest.open.NightBefore;
import tagjoin.pipeline.commit.Committer;
import tagjoin.pipeline.commit.DatedNights;
import tagjoin.report.Report;
import tagjoin.report.chain.Link;
import tagjoin.report.json.ReportFiles;
import tagjoin.spec.DatedPath;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Side;
import tagjoin.storage.StoredFile;

/**
 * Tonight's place among a job's nights. It finds the night whose open rows tonight takes, and
 * refuses a run that would lose or double one:
 *
 * <ul>
 *   <li>one that would build on a stale night;
 *   <li>one without {@code carry}, after a night that left rows open;
 *   <li>one at or before the oldest night, if that took rows from a night that has been deleted;
 *   <li>one that would change what the next night took in, unless that is then redone.
 * </ul>
 *
 * <p>For a job with {@code carry}, {@link OtherRuns} makes sure that no other night is published
 * meanwhile.
 */
public final class Chain {
  /** A published night. */
  public record Night(LocalDate day, Committer output, Report report) {}

  private final JobSpec job;
  private final Committer output;
  private final LocalDate tonight;
  private final NavigableMap<LocalDate, DatedNights.Place> places;
  private final Map<LocalDate, Optional<Night>> read = new HashMap<>();

  public Chain(JobSpec job, Committer output) throws IOException {
    DatedPath dated = job.carries() ? job.chained() : job.dated();
    DatedNights nights =
        dated == null
            ? new DatedNights(new TreeMap<>(), Map.of(), List.of())
            : output.datedNights(job, dated);
    if (job.carries() && !nights.gaps().isEmpty()) {
      throw TagjoinException.broken(
          "With 'carry', every night must be known. %s", nights.gaps().get(0));
    }
    this.job = job;
    this.output = output;
    this.tonight = dated == null ? LocalDate.EPOCH : dated.day();
    this.places = nights.places();
  }

  private String commandToRedo(LocalDate day) {
    if (day.equals(tonight)) {
      return RedoCommand.forTonight(job);
    }
    Optional<Night> night =
        places.containsKey(day) ? read.computeIfAbsent(day, this::read) : Optional.empty();
    return night
        .map(own -> RedoCommand.forPublished(job, own))
        .orElseGet(() -> commandToRedoUnknown(day));
  }

  private String commandToRedoUnknown(LocalDate day) {
    return RedoCommand.forUnknown(
        job, day, read.values().stream().flatMap(Optional::stream).toList());
  }

  /** The published nights after tonight, in order. Each is read when it is reached. */
  public Stream<Night> later() {
    return published(places.tailMap(tonight, false).keySet());
  }

  /** What is published for tonight already. */
  public Optional<Night> own() {
    return places.containsKey(tonight) ? published(List.of(tonight)).findFirst() : Optional.empty();
  }

  /** The latest published night before tonight. */
  public Optional<Night> before() {
    return published(places.headMap(tonight, false).descendingKeySet()).findFirst();
  }

  private Stream<Night> published(Collection<LocalDate> days) {
    return days.stream().flatMap(day -> read.computeIfAbsent(day, this::read).stream());
  }

  private Optional<Night> read(LocalDate day) {
    DatedNights.Place place = requireNonNull(places.get(day));
    try {
      return place.read().map(report -> new Night(day, place.output(), report));
    } catch (IOException | TagjoinException unreadable) {
      if (!job.carries() && !place.hasOpenRows()) {
        return Optional.empty();
      }
      throw TagjoinException.unfitData(
              "The open rows of %s are not known, since its report cannot be read: %s. Restore it."
                  + " Or move %s and any later night away, and run them again in order, starting"
                  + " with: %s",
              day, Causes.asMessage(unreadable), place.output().name(), commandToRedoUnknown(day))
          .coded(ErrorCode.DAMAGED_INPUT);
    }
  }

  /** Throws if a night before tonight is stale. */
  public void checkEarlierNights() {
    if (before().flatMap(night -> night.report().carry()).isEmpty() && !job.carries()) {
      return;
    }
    Optional<Link> broken = new BrokenLinks(places.headMap(tonight, false)).first();
    if (broken.isPresent()) {
      throw refusal(
          "The nights from %s on are stale, since %s. No night can build on them. Redo them first:"
              + " %s",
          broken.get().laterDay(), broken.get().fault(), commandToRedo(broken.get().nightToRedo()));
    }
  }

  /**
   * Whether tonight's published output still follows from the night before. If not, it must be
   * replaced, and this throws unless it may be.
   */
  public boolean isInOrder(Report published, boolean replace) {
    Optional<Link> broken =
        before()
            .map(night -> new Link(night.day(), night.report(), tonight, published))
            .filter(link -> !link.holds());
    if (broken.isPresent() && !replace) {
      throw refusal(
          "The output is stale, since %s. It was left as it is. Redo it: %s",
          broken.get().fault(), commandToRedo(broken.get().nightToRedo()));
    }
    return broken.isEmpty();
  }

  /** Returns the night whose open rows tonight takes, if any. Throws if the run would lose some. */
  public @Nullable NightBefore nightBefore() throws IOException {
    Night before = before().orElse(null);
    if (before == null) {
      checkOldestNight();
      if (job.carries()) {
        checkOtherSpellings();
      }
      return null;
    }
    Optional<Report.Carry> carry = before.report().carry();
    long open = carry.map(Report.Carry::open).orElse(0L);
    if (!job.carries() && open > 0) {
      throw refusal(
          "%s left %s open, and the job no longer has 'carry', so they would be lost. To let them"
              + " all go, run one night with carry: {for: 0 days}.",
          before.day(), Phrases.count(open, "row"));
    }
    long ofRight = carry.map(own -> own.ofRight().open()).orElse(0L);
    if (ofRight > 0 && !job.carried().containsKey(Side.RIGHT)) {
      throw refusal(
          "%s left %s of the right table open, and only a join with 'match' takes those. To let"
              + " them all go, run one night of that job with carry: {for: 0 days}.",
          before.day(), Phrases.count(ofRight, "row"));
    }
    return !job.carries()
        ? null
        : new NightBefore(
            before.day().toString(),
            before.report().started(),
            carry.map(Report.Carry::nights).orElse(0),
            before.output().reportFolder(),
            StoredFile.under(Receipts.OPEN, ReportFiles.filesOf(before.report())),
            carry.map(Report.Carry::openDigest).orElse(""),
            commandToRedo(before.day()));
  }

  /**
   * A date such as 20260131, after nights such as 2026-01-30, would start a second chain beside
   * theirs.
   */
  private void checkOtherSpellings() throws IOException {
    for (DatedPath other : job.chained().otherSpellings()) {
      for (DatedNights.Place place : output.datedNights(job, other).places().values()) {
        if (place.hasOpenRows()) {
          throw refusal(
              "%s is a night of this job whose date is written in another way, so this run would"
                  + " not take its open rows. Give -p %s=%s.",
              place.output().name(), other.param(), other.valueOn(tonight));
        }
      }
    }
  }

  private void checkOldestNight() {
    Optional<Report.Carry> oldest =
        published(places.keySet())
            .findFirst()
            .flatMap(night -> night.report().carry())
            .filter(carry -> carry.brought() > 0);
    if (oldest.isPresent()) {
      throw refusal(
          "%s is the oldest night that remains, and it took %s from %s, which is gone. A run for"
              + " that night or an earlier one would lose them. Restore %s, or run every night"
              + " again into an empty folder.",
          oldest.get().night(),
          Phrases.count(oldest.get().brought(), "open row"),
          String.valueOf(oldest.get().from()),
          String.valueOf(oldest.get().from()));
    }
  }

  /**
   * Throws if a run that does not redo the later nights would leave the chain broken, or would drop
   * a deleted night from it without being asked to.
   */
  public void checkPublishingAlone(Report proved) {
    Optional<Link> toNext =
        later()
            .findFirst()
            .map(next -> new Link(tonight, proved, next.day(), next.report()))
            .filter(link -> !link.holds());
    if (toNext.isPresent() && toNext.get().goneNight().isPresent()) {
      throw refusal(
          "The later nights would be stale, since %s. To publish this night and then redo them,"
              + " run: %s",
          toNext.get().fault(), commandToRedo(tonight));
    }
    if (toNext.isPresent()) {
      throw refusal(
          "This run would leave other rows open than %s took in, so a row could be lost or"
              + " published twice. To publish it and then redo the later nights, run: %s",
          toNext.get().laterDay(), commandToRedo(tonight));
    }
    Optional<Link> overGap = linkOverGoneNight();
    if (overGap.isPresent()) {
      throw refusal(
          "%s. A replace would lose the rows that only that night had. Redo that night: %s. To go"
              + " on without it, add --and-later.",
          overGap.get().fault(), commandToRedo(overGap.get().nightToRedo()));
    }
  }

  /**
   * Warns if tonight's published output took rows from a deleted night, and will now do without
   * them.
   */
  public Optional<Message> warningOfGoneNight() {
    return linkOverGoneNight()
        .map(
            link ->
                Message.of(
                    "%s. It now takes the open rows of %s instead, so any row that only the deleted"
                        + " night had is left out.",
                    link.fault(), link.earlierDay()));
  }

  private Optional<Link> linkOverGoneNight() {
    return before()
        .flatMap(
            earlier ->
                own().map(own -> new Link(earlier.day(), earlier.report(), tonight, own.report())))
        .filter(link -> link.goneNight().isPresent() && !link.passesTheSameRows());
  }

  @FormatMethod
  private static TagjoinException refusal(String format, Object... args) {
    return TagjoinException.wrongJob(format, args).coded(ErrorCode.BROKEN_CHAIN);
  }
}
