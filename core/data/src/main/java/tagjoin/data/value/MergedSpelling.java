package tagjoin.data.value;

import tagjoin.data.bytes.Bytes;
import tagjoin.data.text.Moment;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ColumnType.Kind;
import tagjoin.data.type.ComparisonRule;
import tagjoin.data.type.MergedType;

/** Spells the values of two typed columns as the one column into which they are merged has them. */
public final class MergedSpelling {
  private MergedSpelling() {}

  /** The spelling for the column of type {@code own}. The two must have a comparison rule. */
  public static ValueNormalizer of(ColumnType own, ColumnType other) {
    ColumnType merged = new MergedType(own, other).type();
    if (own.isMoment()) {
      MomentNormalizer moments = new MomentNormalizer(own.against(other));
      return merged.kind() == Kind.DATE ? moments : timestamps(moments, merged);
    }
    ValueNormalizer exact = ValueNormalizer.of(exactRule(own, other, merged), own);
    // An integer beside a double would look odd as 1.2345678E7.
    boolean staysPlain =
        merged.isText()
            || (merged.isFloatingPoint() && !(own.isFloatingPoint() && other.isFloatingPoint()));
    return staysPlain ? exact : printedAs(ValueCodec.of(merged), exact);
  }

  /**
   * The rule of the comparison may round a decimal, or give a float too few digits for a double.
   */
  private static ComparisonRule exactRule(ColumnType own, ColumnType other, ColumnType merged) {
    if (own.isFloatingPoint()) {
      return ComparisonRule.ofNumbers(own, merged);
    }
    return own.isNumber() || other.isNumber()
        ? ComparisonRule.EXACT_NUMBERS
        : ComparisonRule.BOOLEANS;
  }

  private static ValueNormalizer timestamps(MomentNormalizer moments, ColumnType merged) {
    boolean namesUtc = merged.kind() == Kind.UTC_TIMESTAMP || merged.zone() != null;
    return (bytes, start, end, out) -> {
      Moment moment = moments.read(bytes, start, end);
      if (moment != null) {
        moment.addDateAndTime(out);
        if (namesUtc) {
          out.add('Z');
        }
      }
      return moment != null;
    };
  }

  private static ValueNormalizer printedAs(ValueCodec merged, ValueNormalizer exact) {
    Bytes plain = new Bytes();
    return (bytes, start, end, out) -> {
      plain.clear();
      boolean valid =
          exact.normalize(bytes, start, end, plain)
              && merged.parse(plain.array(), 0, plain.length());
      if (valid) {
        merged.print(out);
      }
      return valid;
    };
  }
}
