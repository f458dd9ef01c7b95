package tagjoin.common.message;

import tagjoin.common.json.Incidental;

/** A line of a file, counted from 1. Line 0 stands for the whole file. */
@Incidental
public record Place(String file, long line) {
  @Override
  public String toString() {
    return line == 0 ? file : file + ":" + line;
  }
}
