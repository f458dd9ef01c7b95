package tagjoin.validate.checksum;

import tagjoin.data.row.Row;

/** A count of rows and their {@link Checksum}, as predicted or as found. */
public final class RowSum {
  private long rows;
  private long checksum;

  public long rows() {
    return rows;
  }

  public long checksum() {
    return checksum;
  }

  public void add(long rows, long checksum) {
    this.rows += rows;
    this.checksum = Checksum.add(this.checksum, checksum);
  }

  /** Adds a row as it is stored, with its origin. */
  public void addPlaced(Row row) {
    add(1, Checksum.placed(row.hash(), row.origin()));
  }

  /** Adds only the origin of a row. */
  public void addOrigin(Row row) {
    add(1, Checksum.placed(0, row.origin()));
  }

  public boolean isSameAs(RowSum other) {
    return rows == other.rows && checksum == other.checksum;
  }

  public void add(RowSum other) {
    add(other.rows, other.checksum);
  }
}
