package tagjoin.plan.result;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tagjoin.common.message.Message;
import tagjoin.data.row.Origins;
import tagjoin.data.row.RowTraits;
import tagjoin.storage.StoredFile;

/**
 * The result of ingest.
 *
 * @param warnings what was odd about the files but did not stop the run
 */
public record IngestResult(
    Map<String, IngestedTable> tables, Origins origins, RowTraits traits, List<Message> warnings)
    implements StageResult {
  public IngestedTable table(String name) {
    return requireNonNull(tables.get(name), name);
  }

  @Override
  public List<StoredFile> files() {
    return tables.values().stream()
        .flatMap(
            table ->
                Stream.concat(table.filteredTable().files(), table.rejected().files().stream()))
        .distinct()
        .toList();
  }
}
