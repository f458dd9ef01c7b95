package tagjoin.data.value;

import tagjoin.data.bytes.Bytes;
import tagjoin.data.type.ColumnType;

/** Strings, and bytes in hexadecimal. They have no {@link #value}, and are printed as they came. */
final class TextCodec extends ValueCodec {
  private final Bytes text = new Bytes();

  TextCodec(ColumnType type) {
    super(type);
  }

  @Override
  public boolean parse(byte[] bytes, int start, int end) {
    text.clear();
    text.add(bytes, start, end);
    return true;
  }

  @Override
  public boolean hasValue() {
    return false;
  }

  @Override
  public void print(Bytes out) {
    out.add(text.array(), 0, text.length());
  }

  @Override
  public boolean isAsWritten(byte[] bytes, int start, int end) {
    return !BinaryCell.isAt(bytes, start);
  }
}
