package tagjoin.data.value;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.type.ColumnType;

/** UUIDs. The value has their bits with the first one flipped, so that it sorts as they do. */
final class UuidCodec extends ValueCodec {
  UuidCodec(ColumnType type) {
    super(type);
  }

  @Override
  public boolean parse(byte[] bytes, int start, int end) {
    try {
      UUID id = UUID.fromString(new String(bytes, start, end - start, UTF_8).strip());
      value.set(id.getMostSignificantBits() ^ Long.MIN_VALUE, id.getLeastSignificantBits());
      return true;
    } catch (IllegalArgumentException none) {
      return false;
    }
  }

  @Override
  public void print(Bytes out) {
    out.add(new UUID(value.high() ^ Long.MIN_VALUE, value.low()).toString().getBytes(US_ASCII));
  }
}
