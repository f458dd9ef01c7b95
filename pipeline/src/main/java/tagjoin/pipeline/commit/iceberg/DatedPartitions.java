package tagjoin.pipeline.commit.iceberg;

import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import tagjoin.common.message.Message;
import tagjoin.pipeline.commit.DatedNights;
import tagjoin.spec.DatedPath;
import tagjoin.spec.IcebergTable;

/**
 * Finds a job's nights: the partitions in the {@link Ledger} that differ from its output only in
 * the date.
 */
record DatedPartitions(IcebergCommitter tonight, DatedPath dated) {
  DatedNights nights(String job) throws IOException {
    NavigableMap<LocalDate, DatedNights.Place> places = new TreeMap<>();
    Set<String> partitions = tonight.ledger().get().runs().keySet();
    for (String partition : partitions) {
      dayOf(partition)
          .ifPresent(day -> places.put(day, new Partition(day, tonight.other(partition), job)));
    }
    List<Message> gaps =
        partitions.stream()
            .map(partition -> IcebergTable.at(tonight.output().name(), partition))
            .filter(
                other -> !other.partition().keySet().equals(tonight.output().partition().keySet()))
            .limit(1)
            .map(DatedPartitions::explainOtherColumns)
            .toList();
    return new DatedNights(places, new TreeMap<>(), gaps);
  }

  private static Message explainOtherColumns(IcebergTable other) {
    return Message.of(
        "%s was published under other partition columns, and is left out of the history. If it is"
            + " no night of this job, unset the table's property %s.",
        other, Ledger.propertyOf(other));
  }

  /** The runs that have published the nights, by their partitions. */
  Map<String, String> runsIn(Ledger ledger) {
    Map<String, String> runs = ledger.runs();
    runs.keySet().removeIf(partition -> dayOf(partition).isEmpty());
    return runs;
  }

  private Optional<LocalDate> dayOf(String partition) {
    List<String> names = dated.template().names();
    int first = names.size() - tonight.output().partition().size();
    return DatedPath.digitsIn(partition, String.join("/", names.subList(first, names.size())))
        .flatMap(DatedPath::dayOf);
  }
}
