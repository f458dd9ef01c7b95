package tagjoin.validate;

import java.util.List;
import tagjoin.core.message.Message;
import tagjoin.core.result.Check;
import tagjoin.core.result.StageResult;
import tagjoin.core.storage.StoredFile;
import tagjoin.validate.findings.Findings;

/**
 * The result of validation. The output is proved; whether it may be published is up to the checks.
 *
 * @param findings one for each join
 * @param folder holds the receipts; from the work folder
 */
public record Validated(
    List<Findings> findings,
    List<Check> checks,
    List<Message> warnings,
    String folder,
    List<StoredFile> files)
    implements StageResult {

  public List<Check> failed() {
    return checks.stream().filter(check -> !check.passed()).toList();
  }
}
