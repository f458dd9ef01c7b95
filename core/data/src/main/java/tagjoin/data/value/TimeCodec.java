package tagjoin.data.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import tagjoin.data.bytes.Bytes;
import tagjoin.data.text.Decimal;
import tagjoin.data.text.Moment;
import tagjoin.data.text.MomentParser;
import tagjoin.data.type.ColumnType;

/** Times of day, whose value is the count of units since midnight. */
final class TimeCodec extends ValueCodec {
  private static final byte[] END_OF_DAY = "24:00:00".getBytes(US_ASCII);

  private final MomentParser parser = new MomentParser(null);
  private final Moment moment = new Moment();

  TimeCodec(ColumnType type) {
    super(type);
  }

  @Override
  public boolean parse(byte[] bytes, int start, int end) {
    boolean fits =
        parser.parseTime(bytes, start, end, moment)
            && moment.nanoOfSecond() % Decimal.tenTo(Moment.NANO_DIGITS - type.scale()) == 0;
    if (fits) {
      value.set(moment.ticks(type.scale()));
    }
    return fits;
  }

  @Override
  public void print(Bytes out) {
    if (moment.setTicks(value.low(), type.scale()).day() == 0) {
      moment.addTime(out);
    } else {
      out.add(END_OF_DAY);
    }
  }
}
