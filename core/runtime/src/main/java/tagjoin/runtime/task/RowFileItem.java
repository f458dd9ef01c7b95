package tagjoin.runtime.task;

import org.apache.hadoop.fs.Path;

/** An item that is a {@link RowFile}, with what its task must know of those rows. */
public interface RowFileItem extends InputItem {
  RowFile rows();

  @Override
  default Path file() {
    return rows().file();
  }

  @Override
  default long bytes() {
    return rows().bytes();
  }

  @Override
  default long start() {
    return rows().start();
  }
}
