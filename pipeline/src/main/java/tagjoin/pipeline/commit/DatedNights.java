package tagjoin.pipeline.commit;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import tagjoin.common.message.Message;
import tagjoin.report.history.History;

/**
 * The places whose paths differ from a job's output only in the date, tonight's included. Finding
 * them reads no report.
 *
 * @param places where a night may have been published
 * @param withWork for a job with {@code carry}, the outputs that may have a work folder
 * @param gaps warnings about folders that could not be listed
 */
public record DatedNights(
    NavigableMap<LocalDate, Place> places, Map<LocalDate, Committer> withWork, List<Message> gaps) {

  /** Where one night may have been published. */
  public interface Place extends History.Entry {
    Committer output();

    /**
     * About when it was published, in milliseconds. It is only a hint, which a copy does not keep.
     */
    long modified();

    /** Whether a job with {@code carry} published it. This needs no report. */
    boolean hasOpenRows();
  }

  /** The nights before a day, the latest first. */
  public History before(LocalDate day) {
    return new History(List.copyOf(places.headMap(day, false).descendingMap().values()), gaps);
  }
}
