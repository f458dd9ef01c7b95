package tagjoin.ingest.open;

import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.common.json.NotFingerprinted;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.receipt.Receipts;
import tagjoin.spec.Side;
import tagjoin.storage.Storage;
import tagjoin.storage.StoredFile;

/**
 * The latest published night before tonight, as its report describes it.
 *
 * @param night as in 2026-01-30
 * @param started when the run that published it began
 * @param nights how many nights the chain had up to this one; 0 if it ran without {@code carry}
 * @param files those in {@code _open}
 * @param digest see {@code OpenIndex#digestOfBoth}
 * @param redo the command that publishes it again
 */
public record NightBefore(
    String night,
    @Nullable String started,
    int nights,
    Path folder,
    List<StoredFile> files,
    String digest,
    @NotFingerprinted String redo) {

  List<StoredFile> files(Side side) {
    return Receipts.filesIn(Receipts.open(side), files);
  }

  /** The error for open rows that are not as they were published. */
  TagjoinException damaged(String how) {
    return TagjoinException.unfitData(
            "The open rows of %s cannot be brought, since %s. Restore %s, or redo that night: %s",
            night, how, Storage.show(Storage.child(folder, Receipts.OPEN)), redo)
        .coded(ErrorCode.DAMAGED_INPUT);
  }
}
