package tagjoin.data.value;

import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;

/** Gives the text of a {@link BinaryCell} of any type, as CSV, receipts and messages show it. */
public final class CellPrinter {
  private final @Nullable ValueCodec[] codecs = new ValueCodec[BinaryCell.TYPES.size()];

  /** Adds the text that the cell was written as, or else its value in the plain notation. */
  public void print(byte[] bytes, int start, int end, Bytes out) {
    if (BinaryCell.hasText(bytes, start)) {
      out.add(bytes, BinaryCell.textStart(bytes, start), end);
      return;
    }
    int tag = bytes[start + 1];
    ValueCodec codec = codecs[tag];
    if (codec == null) {
      codec = ValueCodec.of(BinaryCell.TYPES.get(tag));
      codecs[tag] = codec;
    }
    BinaryCell.read(bytes, start, end, codec.value);
    codec.print(out);
  }
}
