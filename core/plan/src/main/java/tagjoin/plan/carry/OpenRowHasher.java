package tagjoin.plan.carry;

import java.util.zip.CRC32C;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;

/**
 * Hashes a line of {@code _open}, as the night that writes it and the night that reads it both do.
 * It leaves out {@code _reason}, which the next night does not use.
 *
 * <p>The hashes' sum is stored, so the method is fixed: the CRC-32C of the fields as text, each
 * ended by 0xFF, and then the finalizer of SplitMix64. A CRC is linear, so without that last step
 * the sum could miss two rows that swap a value.
 */
public final class OpenRowHasher {
  private final CRC32C crc = new CRC32C();

  public long hash(Row line) {
    int reason = Fields.skip(line.bytes(), line.start(), 2);
    int since = Fields.skip(line.bytes(), reason, 1);
    crc.reset();
    crc.update(line.bytes(), line.start(), reason - line.start());
    crc.update(line.bytes(), since, line.end() - since);
    long hash = crc.getValue();
    hash = (hash ^ (hash >>> 30)) * 0xBF58_476D_1CE4_E5B9L;
    hash = (hash ^ (hash >>> 27)) * 0x94D0_49BB_1331_11EBL;
    return hash ^ (hash >>> 31);
  }
}
