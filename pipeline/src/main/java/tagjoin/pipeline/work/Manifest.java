package tagjoin.pipeline.work;

import com.google.gson.JsonElement;
import java.util.List;
import tagjoin.common.json.Fingerprint;
import tagjoin.common.json.Json;
import tagjoin.plan.result.StageResult;
import tagjoin.storage.FormatVersion;

/**
 * The last file that an attempt writes. Its presence marks the stage as finished.
 *
 * @param fingerprint a digest of the stage's inputs, its settings and the code
 * @param changeTimes the change time of each of the result's files, in order; a file whose time is
 *     unchanged need not be read again
 * @param seal a digest of the rest, by which a damaged manifest is detected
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
