package tagjoin.validate;

import java.util.List;
import tagjoin.plan.result.StageResult;
import tagjoin.storage.StoredFile;
import tagjoin.validate.check.Verdict;
import tagjoin.validate.findings.Findings;

/**
 * The result of validation. The output is proved; whether it may be published is up to the checks.
 *
 * @param findings one for each join; none if the run stopped before them
 * @param folder holds the receipts; from the work folder
 */
public record ValidationResult(
    List<Findings> findings, Verdict verdict, String folder, List<StoredFile> files)
    implements StageResult {}
