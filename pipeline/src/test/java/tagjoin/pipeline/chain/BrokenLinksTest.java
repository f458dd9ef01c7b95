package tagjoin.pipeline.chain;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.common.json.Json;
import tagjoin.pipeline.commit.Committer;
import tagjoin.pipeline.commit.DatedNights;
import tagjoin.report.Report;
import tagjoin.report.chain.Link;

/** Ten years of nights, whose reports are made here and not by runs. */
class BrokenLinksTest {
  private static final LocalDate FIRST = LocalDate.of(2016, 1, 1);
  private static final int NIGHTS = 3650;

  private final TreeMap<LocalDate, DatedNights.Place> places = new TreeMap<>();
  private int reportsRead;

  private final class Published implements DatedNights.Place {
    private final int number;
    private final String open;
    private final long modified;

    Published(int number, String open, long modified) {
      this.number = number;
      this.open = open;
      this.modified = modified;
      places.put(day(), this);
    }

    @Override
    public LocalDate day() {
      return dayOf(number);
    }

    @Override
    public Optional<Report> read() {
      reportsRead++;
      String json =
          "{job: j, status: published, tables: {}, checks: [], files: [], joins: [{carry: {from:"
              + " '%s', nights: %d, brought_digest: after%d, open_digest: %s}}]}";
      return Optional.of(
          Json.read(json.formatted(dayOf(number - 1), number + 1, number - 1, open), Report.class));
    }

    @Override
    public long modified() {
      return modified;
    }

    @Override
    public Committer output() {
      throw new AssertionError("Only the report is needed");
    }

    @Override
    public boolean hasOpenRows() {
      return true;
    }
  }

  /** Two days of each week have no night. */
  private static LocalDate dayOf(int number) {
    return FIRST.plusDays(number + number / 5 * 2);
  }

  @BeforeEach
  void publishInOrder() {
    IntStream.range(0, NIGHTS).forEach(number -> new Published(number, "after" + number, number));
  }

  private Optional<LocalDate> nightToRedo() {
    Optional<LocalDate> night = new BrokenLinks(places).first().map(Link::nightToRedo);
    assertThat(reportsRead).isLessThan(50);
    return night;
  }

  @Test
  void wholeChainHolds() {
    assertThat(nightToRedo()).isEmpty();
  }

  @Test
  void chainHoldsWithoutItsOldestNights() {
    places.headMap(dayOf(1000)).clear();

    assertThat(nightToRedo()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 1234, NIGHTS - 2})
  void deletedNightIsFoundHoweverOld(int night) {
    places.remove(dayOf(night));

    assertThat(nightToRedo()).contains(dayOf(night));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1234, NIGHTS - 2})
  void nightAfterOneThatWasRedoneAloneIsFoundHoweverOld(int night) {
    new Published(night, "other", NIGHTS);

    assertThat(nightToRedo()).contains(dayOf(night + 1));
  }
}
