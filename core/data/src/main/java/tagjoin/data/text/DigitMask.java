package tagjoin.data.text;

import tagjoin.data.bytes.Swar;

/**
 * Checks and parses eight bytes of a fixed layout at once, such as "14:05:00", for {@link
 * IsoMoments}.
 *
 * @param zeros the layout with every digit 0, such as "00:00:00"
 * @param headroom for each byte, the amount that carries it to 0x80 if it differs too much from
 *     {@code zeros}: by more than 9 for a digit, or at all for punctuation
 */
record DigitMask(long zeros, long headroom) {
  static DigitMask of(String zeros) {
    long word = 0;
    long headroom = 0;
    for (int i = Long.BYTES - 1; i >= 0; i--) {
      word = (word << Byte.SIZE) | zeros.charAt(i);
      headroom = (headroom << Byte.SIZE) | (zeros.charAt(i) == '0' ? 0x80 - 10 : 0x80 - 1);
    }
    return new DigitMask(word, headroom);
  }

  /**
   * A word in which each byte is the two-digit number that starts at that position. It is negative
   * if the text does not have the layout.
   */
  long pairs(byte[] bytes, int at) {
    long digits = Swar.word(bytes, at) ^ zeros;
    return ((digits | (digits + headroom)) & Swar.HIGH_BITS) != 0
        ? -1
        : 10 * digits + (digits >>> Byte.SIZE);
  }

  static int at(long pairs, int position) {
    return (int) (pairs >>> (position * Byte.SIZE)) & 0xFF;
  }
}
