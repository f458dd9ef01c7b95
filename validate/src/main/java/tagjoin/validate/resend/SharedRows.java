package tagjoin.validate.resend;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Row;
import tagjoin.runtime.task.GroupReducer;
import tagjoin.validate.resend.SimilarFiles.Pair;

/**
 * Counts exactly how many rows, or keys, each pair of files shares. Its input is a hash and a
 * file's number for each row, and equal hashes come in the same bucket.
 */
final class SharedRows implements GroupReducer.Worker {
  static final int ENTRY_BYTES = Long.BYTES + Integer.BYTES;

  /** The rows or keys that each file has, and that each pair shares. Those of all tasks add up. */
  static final class Counts {
    final long[] inFile;
    final long[] inPair;

    Counts(int files, int pairs) {
      inFile = new long[files];
      inPair = new long[pairs];
    }

    void add(Counts other) {
      Arrays.setAll(inFile, file -> inFile[file] + other.inFile[file]);
      Arrays.setAll(inPair, pair -> inPair[pair] + other.inPair[pair]);
    }
  }

  private final List<Pair> pairs;
  private final int[][] pairsOfEarlier;
  private final boolean countsRepeats;
  private final Counts counts;
  private final KeyTable seen = new KeyTable(1);
  private final Row entry = new Row();
  private final Bytes partnerBytes = new Bytes();
  private final Row partner = new Row();

  /** Without {@code countsRepeats}, a hash counts once in each file that has it. */
  SharedRows(int files, List<Pair> pairs, boolean countsRepeats) {
    this.pairs = pairs;
    this.countsRepeats = countsRepeats;
    this.counts = new Counts(files, pairs.size());
    this.pairsOfEarlier = new int[files][0];
    for (int pair = 0; pair < pairs.size(); pair++) {
      int earlier = pairs.get(pair).earlier();
      pairsOfEarlier[earlier] = ArrayUtils.add(pairsOfEarlier[earlier], pair);
    }
  }

  static void write(Bytes block, long hash, int file) {
    block.addLong(hash);
    block.addInt(file);
  }

  @Override
  public void accept(int tag, Bytes block) {
    for (int at = 0; at < block.length(); at += ENTRY_BYTES) {
      entry.view(block.array(), at, at + ENTRY_BYTES, 0);
      int found = seen.add(entry, entry.hash());
      seen.set(found, 0, countsRepeats ? seen.get(found, 0) + 1 : 1);
    }
  }

  @Override
  public void endGroup() {
    for (int i = 0; i < seen.size(); i++) {
      seen.key(seen.entry(i), entry);
      long hash = Swar.word(entry.bytes(), entry.start());
      int file = (int) Swar.word(entry.bytes(), entry.start() + Long.BYTES);
      long rows = seen.get(seen.entry(i), 0);
      counts.inFile[file] += rows;
      for (int pair : pairsOfEarlier[file]) {
        counts.inPair[pair] += Math.min(rows, rowsWith(hash, pairs.get(pair).later()));
      }
    }
    seen.clear();
  }

  private long rowsWith(long hash, int file) {
    partnerBytes.clear();
    write(partnerBytes, hash, file);
    partner.view(partnerBytes, 0);
    int found = seen.find(partner, partner.hash());
    return found == KeyTable.ABSENT ? 0 : seen.get(found, 0);
  }

  @Override
  public Counts finish() {
    return counts;
  }
}
