package tagjoin.pipeline.work;

import com.google.gson.JsonElement;
import java.util.List;
import tagjoin.common.json.Fingerprint;
import tagjoin.common.json.Json;
import tagjoin.plan.result.StageResult;
import tagjoin.storage.FormatVersion;

/**
 * The last file that an attempt writes: the stage is done when this says so.
 *
 * @param fingerprint of the stage's inputs, its settings and the code
 * @param changeTimes of the result's files, in order; one that still has its own need not be read
 *     again
 * @param seal a fingerprint of the rest, so that a damaged manifest is not believed
 */
record Manifest(
    int format,
    String fingerprint,
    long millis,
    List<String> changeTimes,
    JsonElement result,
    String seal) {
  static final String FILE = "manifest.json";

  static Manifest of(
      String fingerprint, long millis, List<String> changeTimes, StageResult result) {
    return sealed(
        fingerprint, millis, changeTimes, Json.read(Json.write(result), JsonElement.class));
  }

  private static Manifest sealed(
      String fingerprint, long millis, List<String> changeTimes, JsonElement result) {
    String seal = Fingerprint.ofText(fingerprint + millis + changeTimes + result);
    return new Manifest(FormatVersion.CURRENT, fingerprint, millis, changeTimes, result, seal);
  }

  boolean isIntact() {
    return sealed(fingerprint, millis, changeTimes, result).seal.equals(seal);
  }
}
