package tagjoin.data.value;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.text.Moment;
import tagjoin.data.text.MomentParser;
import tagjoin.data.text.Notation;
import tagjoin.data.type.ColumnType;

/** Reads dates and timestamps as moments in UTC. A midnight is normalized to its date alone. */
public final class MomentNormalizer implements ValueNormalizer {
  private final MomentParser parser;
  private final MomentCodec codec;
  private final boolean isDate;
  private final @Nullable ZoneId zone;
  private final Moment moment = new Moment();

  MomentNormalizer(ColumnType own) {
    this.parser = new MomentParser(own.notation());
    this.codec = new MomentCodec(own);
    this.isDate = own.kind() == ColumnType.Kind.DATE;
    this.zone = own.zone() == null ? null : ZoneId.of(own.zone());
  }

  /** For a typed column under "date". It takes only the moments at which a day starts. */
  public static ValueNormalizer ofDays(ColumnType own) {
    return new MomentNormalizer(own)::normalizeDay;
  }

  /** For text that a key reads as dates. */
  public static ValueNormalizer ofText(Notation notation) {
    MomentParser parser = new MomentParser(notation);
    Moment day = new Moment();
    return (bytes, start, end, out) -> {
      boolean valid = parser.parseDay(bytes, start, end, day);
      if (valid) {
        day.addDate(out);
      }
      return valid;
    };
  }

  /** The moment of a cell that is not null, valid until the next call. Null if it is none. */
  @Nullable Moment read(byte[] bytes, int start, int end) {
    if (isDate && zone != null && codec.read(bytes, start, end)) {
      return moment.set(
          LocalDate.ofEpochDay(codec.value.low()).atStartOfDay(zone).toEpochSecond(), 0);
    }
    if (BinaryCell.isAt(bytes, start)) {
      return codec.read(bytes, start, end) ? codec.moment() : null;
    }
    return parser.parse(bytes, start, end, moment) ? moment : null;
  }

  @Override
  public boolean normalize(byte[] bytes, int start, int end, Bytes out) {
    Moment found = read(bytes, start, end);
    if (found != null && found.isMidnight()) {
      found.addDate(out);
    } else if (found != null) {
      found.addDateAndTime(out);
    }
    return found != null;
  }

  /** Gives the date that starts at the cell's moment, in the column's own zone. */
  private boolean normalizeDay(byte[] bytes, int start, int end, Bytes out) {
    Moment found = read(bytes, start, end);
    if (found == null) {
      return false;
    }
    if (zone != null) {
      Instant instant = Instant.ofEpochSecond(found.second(), found.nanoOfSecond());
      LocalDate day = LocalDate.ofInstant(instant, zone);
      if (!day.atStartOfDay(zone).toInstant().equals(instant)) {
        return false;
      }
      found.setDay(day.toEpochDay());
    }
    if (found.isMidnight()) {
      found.addDate(out);
    }
    return found.isMidnight();
  }
}
