package tagjoin.plan.result;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tagjoin.common.message.Message;
import tagjoin.data.row.Origins;
import tagjoin.data.row.RowTraits;
import tagjoin.storage.StoredFile;

/**
 * The result of ingest.
 *
 * @param warnings what was odd about the files but did not stop the run
 * @param brought one for each table whose rows wait, the left first, if the job has an earlier
 *     night
 */
public record IngestResult(
    Map<String, IngestedTable> tables,
    Origins origins,
    RowTraits traits,
    List<Message> warnings,
    List<BroughtRows> brought)
    implements StageResult {
  public IngestedTable table(String name) {
    return requireNonNull(tables.get(name), name);
  }

  /** A table's rows together with the open rows that were brought for it. */
  FilteredTable withOpenRows(String name) {
    FilteredTable own = table(name).filteredTable();
    return broughtOf(name).map(rows -> own.plus(rows.rows())).orElse(own);
  }

  private Optional<BroughtRows> broughtOf(String name) {
    return brought.stream().filter(rows -> rows.table().equals(name)).findFirst();
  }

  /** How many open rows were brought for a table. */
  public long broughtFor(String name) {
    return broughtOf(name).map(rows -> rows.rows().count()).orElse(0L);
  }

  @Override
  public List<StoredFile> files() {
    return tables.keySet().stream()
        .flatMap(
            name ->
                Stream.concat(withOpenRows(name).files(), table(name).rejected().files().stream()))
        .distinct()
        .toList();
  }
}
