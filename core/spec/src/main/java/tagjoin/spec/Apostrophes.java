package tagjoin.spec;

import tagjoin.common.message.EnumNames;

/**
 * A table's {@code apostrophes}: what to do with the one in a value such as {@code '=1+1}, which
 * {@code show --to NAME.csv} adds so that a spreadsheet does not run the value.
 */
public enum Apostrophes {
  KEEP,
  REMOVE;

  @Override
  public String toString() {
    return EnumNames.of(this);
  }
}
