package tagjoin.validate.proof;

import java.io.IOException;
import tagjoin.data.row.Row;
import tagjoin.spec.Side;
import tagjoin.validate.diagnose.Reason;

/**
 * The audit that decides which keys have partners, and writes the receipts. Every kind of join ends
 * in it.
 */
public interface KeyAudit extends Audit {
  /** Takes a row that the join set aside, whose reason is known already. */
  default void receipt(Side side, Row row, Reason reason) throws IOException {
    receipt(side, row, reason, "");
  }

  /** The same, with the places of the rows that it could have matched under {@code match}. */
  void receipt(Side side, Row row, Reason reason, String candidates) throws IOException;
}
