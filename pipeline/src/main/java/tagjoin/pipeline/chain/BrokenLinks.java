package tagjoin.pipeline.chain;

import java.io.IOException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import tagjoin.common.message.TagjoinException;
import tagjoin.pipeline.commit.DatedNights;
import tagjoin.report.Report;
import tagjoin.report.chain.Link;

/**
 * Looks for a {@link Link} that does not hold among the nights before tonight. There may be
 * thousands, so it reads only the reports of those that are in doubt:
 *
 * <ul>
 *   <li>the latest ones;
 *   <li>a night that is older than the output before it, as where {@code --and-later} was cut
 *       short;
 *   <li>a night next to one that was deleted. Each report counts the nights of its chain, so
 *       halving finds where those counts no longer agree with the number of folders.
 * </ul>
 *
 * <p>A report that cannot be read is passed over. {@code verify} reads them all.
 */
final class BrokenLinks {
  /** As many as the report page shows of earlier nights. */
  private static final int LATEST = 29;

  private final List<LocalDate> days;
  private final List<DatedNights.Place> places;
  private final Map<Integer, Optional<Report>> reports = new HashMap<>();
  private final Set<Integer> unreadable = new HashSet<>();

  /** The positions of the nights whose link to the night before is checked. */
  private final SortedSet<Integer> inDoubt = new TreeSet<>();

  BrokenLinks(SortedMap<LocalDate, DatedNights.Place> earlier) {
    this.days = List.copyOf(earlier.keySet());
    this.places = List.copyOf(earlier.values());
  }

  Optional<Link> first() {
    int last = publishedAtOrBefore(places.size() - 1);
    if (last <= 0) {
      return Optional.empty();
    }
    int beforeTheChain = Math.max(0, last - nightsUpTo(last));
    for (int night = Math.max(1, Math.min(beforeTheChain + 1, last - LATEST));
        night <= last;
        night++) {
      if (night > last - LATEST
          || places.get(night - 1).modified() > places.get(night).modified()) {
        inDoubt.add(night);
      }
    }
    addMiscounted(beforeTheChain, last);
    return inDoubt.stream()
        .flatMap(night -> linkAt(night).stream())
        .filter(link -> !link.holds())
        .findFirst();
  }

  private void addMiscounted(int first, int last) {
    int counted = nightsUpTo(last) - nightsUpTo(first);
    if (counted == last - first || nightsUpTo(first) + nightsUpTo(last) == 0) {
      return;
    }
    if (last - first == 1) {
      inDoubt.add(last);
    } else {
      addMiscounted(first, (first + last) / 2);
      addMiscounted((first + last) / 2, last);
    }
  }

  private int nightsUpTo(int night) {
    return reportOf(night).flatMap(Report::carry).map(Report.Carry::nights).orElse(0);
  }

  /** The link that passes from before a position to it or beyond, since a place may be empty. */
  private Optional<Link> linkAt(int night) {
    int earlier = publishedAtOrBefore(night - 1);
    int later = night;
    while (later < places.size() - 1 && isEmpty(later)) {
      later++;
    }
    return earlier < 0 || reportOf(earlier).isEmpty() || reportOf(later).isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Link(
                days.get(earlier),
                reportOf(earlier).orElseThrow(),
                days.get(later),
                reportOf(later).orElseThrow()));
  }

  private int publishedAtOrBefore(int night) {
    int found = night;
    while (found >= 0 && isEmpty(found)) {
      found--;
    }
    return found;
  }

  private boolean isEmpty(int night) {
    return reportOf(night).isEmpty() && !unreadable.contains(night);
  }

  private Optional<Report> reportOf(int night) {
    return reports.computeIfAbsent(night, this::read);
  }

  private Optional<Report> read(int night) {
    try {
      return places.get(night).read();
    } catch (IOException | TagjoinException e) {
      unreadable.add(night);
      return Optional.empty();
    }
  }
}
