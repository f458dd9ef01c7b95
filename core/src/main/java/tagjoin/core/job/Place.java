package tagjoin.core.job;

/** A line of a file, counted from 1. Line 0 stands for the whole file. */
public record Place(String file, long line) {
  @Override
  public String toString() {
    return line == 0 ? file : file + ":" + line;
  }
}
