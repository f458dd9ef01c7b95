package tagjoin.join.equi;

import java.io.IOException;
import java.util.BitSet;
import java.util.function.UnaryOperator;
import tagjoin.data.key.KeyReader;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Row;
import tagjoin.formats.block.BlockFiles;
import tagjoin.join.operator.JoinSettings;

/** The whole right table of a broadcast. The tasks of a local job share it. */
final class BroadcastTable {

  private final RightTable table = new RightTable(UnaryOperator.identity());
  private final int[] entryOfRow;
  private int rows;

  BroadcastTable(JoinSettings settings, BlockFiles files) throws IOException {
    entryOfRow = new int[Math.toIntExact(settings.rightRows())];
    table.expect(entryOfRow.length, settings.rightBytes());
    // Store only what a pair needs, since unmatched rows are read again later.
    UnaryOperator<Row> partner = settings.step().rightToKeep();
    settings.readRight(
        false,
        files,
        table.hashing(
            settings.step().right(),
            (row, status, key, hash) ->
                entryOfRow[rows++] =
                    status == KeyReader.Status.PRESENT
                        ? table.add(key, hash, partner.apply(row))
                        : KeyTable.ABSENT));
  }

  RightTable table() {
    return table;
  }

  /**
   * The rows that any task with this table has matched so far, numbered in the order in which they
   * were read.
   */
  BitSet matchedRows() {
    long[] bits = new long[(rows + Long.SIZE - 1) / Long.SIZE];
    for (int row = 0; row < rows; row++) {
      if (entryOfRow[row] != KeyTable.ABSENT && table.isMatched(entryOfRow[row])) {
        bits[row / Long.SIZE] |= 1L << row;
      }
    }
    return BitSet.valueOf(bits);
  }
}
