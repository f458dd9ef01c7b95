package tagjoin.runtime.task;

import java.util.List;
import tagjoin.common.json.Json;
import tagjoin.storage.StoredFile;

/** What the tasks of a finished job said and wrote, in the order of their numbers. */
public record JobResult(List<String> mapJson, List<String> reduceJson, List<StoredFile> files) {
  public <T> List<T> mapSummaries(Class<T> type) {
    return mapJson.stream().map(json -> Json.read(json, type)).toList();
  }

  public <T> List<T> reduceSummaries(Class<T> type) {
    return reduceJson.stream().map(json -> Json.read(json, type)).toList();
  }
}
