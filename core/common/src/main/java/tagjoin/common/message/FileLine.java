package tagjoin.common.message;

import java.io.Serializable;
import tagjoin.common.json.NotFingerprinted;

/** A line of a file, counted from 1. Line 0 stands for the whole file. */
@NotFingerprinted
public record FileLine(String file, long line) implements Serializable {
  @Override
  public String toString() {
    return line == 0 ? file : file + ":" + line;
  }
}
