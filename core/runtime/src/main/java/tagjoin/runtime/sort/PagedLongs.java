package tagjoin.runtime.sort;

import java.io.IOException;
import java.nio.file.Path;
import tagjoin.data.bytes.Swar;

/**
 * A list of numbers that may outgrow memory. Reading is quick if it mostly moves along the list.
 */
public final class PagedLongs {
  private static final int PER_PAGE = Pages.BYTES / Long.BYTES;

  private final Pages pages;

  public PagedLongs(Path scratch, long memory) {
    this.pages = new Pages(scratch, memory);
  }

  public void add(long number) throws IOException {
    pages.toAppend().addLong(number);
  }

  public long get(long index) throws IOException {
    return Swar.word(
        pages.get((int) (index / PER_PAGE)).array(), (int) (index % PER_PAGE) * Long.BYTES);
  }

  public void clear() throws IOException {
    pages.clear();
  }
}
