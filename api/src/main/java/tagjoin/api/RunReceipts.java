package tagjoin.api;

import java.io.IOException;
import java.net.URI;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import tagjoin.pipeline.commit.Committer;
import tagjoin.pipeline.receipts.LastRun;
import tagjoin.pipeline.receipts.Listing;
import tagjoin.spec.Side;

/**
 * The rows that a run kept out of its output, each after its file, line and reason. Where a method
 * takes a table's name, it may be null if only one table can be meant. Each method throws {@link
 * ProblemException} if the job has no such rows, or their files are damaged.
 */
public final class RunReceipts {
  private final LastRun run;
  private final URI output;

  RunReceipts(Committer output) throws IOException {
    this.run = LastRun.of(output);
    this.output = output.path().toUri();
  }

  /** The output's folder. For an Iceberg table it is the path beside which the work lies. */
  public URI output() {
    return output;
  }

  /** The rows that found no partner in {@code table}. */
  public Rows unmatchedLeft(@Nullable String table) {
    return rows(() -> run.unmatched(table, Side.LEFT));
  }

  /** The rows of {@code table} that no row was joined with. */
  public Rows unmatchedRight(@Nullable String table) {
    return rows(() -> run.unmatched(table, Side.RIGHT));
  }

  /** The records of {@code table} that could not be read as rows. */
  public Rows rejected(@Nullable String table) {
    return rows(() -> run.rejected(table));
  }

  /**
   * The rows that the table's {@code unique} dropped, and those that it filtered under {@code
   * keep_filtered}.
   */
  public Rows dropped(@Nullable String table) {
    return rows(() -> run.dropped(table));
  }

  /** The rows that wait for a later night, each also with its first night. */
  public Rows openLeft(@Nullable String table) {
    return rows(() -> run.open(table, Side.LEFT));
  }

  /** The right rows that wait, in a join with {@code match}. */
  public Rows openRight(@Nullable String table) {
    return rows(() -> run.open(table, Side.RIGHT));
  }

  /** The cells that differ, in the join with {@code table} that has {@code compare}. */
  public Rows different(@Nullable String table) {
    return rows(() -> run.different(table));
  }

  private Rows rows(IOSupplier<Listing> open) {
    return new Rows(ProblemException.guarding(open), run.files().fs().getConf());
  }
}
