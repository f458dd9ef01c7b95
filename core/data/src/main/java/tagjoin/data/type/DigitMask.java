package tagjoin.data.type;

import tagjoin.data.row.Swar;

/**
 * Checks and reads eight bytes such as "14:05:00" at once.
 *
 * @param zeros the text with every digit 0
 * @param headroom what takes a byte to 0x80 if it is further from that than it may be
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
   * In each byte, the number of two digits that starts there. Negative if the text does not fit.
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
