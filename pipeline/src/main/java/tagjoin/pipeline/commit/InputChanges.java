package tagjoin.pipeline.commit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tagjoin.report.Report;

/** Names the input files that differ from those that an output was made from. */
public final class InputChanges {
  private InputChanges() {}

  /**
   * Describes each change, as in "orders.csv is new". Returns none if either report does not list
   * its inputs.
   */
  public static List<String> between(Report.Provenance published, Report.Provenance wanted) {
    Map<String, String> then = published.inputs();
    Map<String, String> now = wanted.inputs();
    List<String> changes = new ArrayList<>();
    if (then != null && now != null) {
      now.forEach(
          (name, version) -> {
            if (!version.equals(then.get(name))) {
              changes.add(
                  name
                      + (then.containsKey(name) ? " was written, touched or replaced" : " is new"));
            }
          });
      then.keySet().stream()
          .filter(name -> !now.containsKey(name))
          .forEach(name -> changes.add(name + " is no longer read"));
    }
    return changes;
  }
}
