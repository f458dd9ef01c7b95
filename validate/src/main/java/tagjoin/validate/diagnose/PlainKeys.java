package tagjoin.validate.diagnose;

import java.util.Arrays;
import java.util.List;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Digits;
import tagjoin.data.bytes.Utf8;
import tagjoin.data.key.KeyPart;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.text.Ignore;
import tagjoin.data.text.IsoMoments;

/**
 * Clears the commonest of the {@link CollisionGroups} without comparing their keys in pairs. {@link
 * LooseHash} drops trailing zeros, so that 1.50 meets 1.5, and so A1, A10 and A100 share a group
 * too. But plain values, which are ISO dates or only ASCII letters and digits, can nearly match
 * only if they differ in nothing but case, leading zeros and a date's dashes.
 */
public final class PlainKeys {
  private final List<KeyPart> parts;
  private final PlainLiterals literals = new PlainLiterals();
  private final Bytes form = new Bytes();
  private final long[] hashes = new long[CollisionGroups.MOST];

  public PlainKeys(List<KeyPart> parts) {
    this.parts = parts;
  }

  /** True only if no key of the group nearly matches another. */
  public boolean areAllApart(List<NearMisses.Key> group) {
    for (int i = 0; i < group.size(); i++) {
      if (!hash(group.get(i).bytes(), i)) {
        return false;
      }
    }
    Arrays.sort(hashes, 0, group.size());
    for (int i = 1; i < group.size(); i++) {
      if (hashes[i] == hashes[i - 1]) {
        return false;
      }
    }
    return true;
  }

  /** Returns false if the key has a text that is not plain. */
  private boolean hash(Row key, int index) {
    byte[] bytes = key.bytes();
    hashes[index] = 0;
    for (int at = key.start(), column = 0; at < key.end(); column++) {
      int end = Fields.endOf(bytes, at);
      form.clear();
      form.add(bytes, at, end);
      if (parts.get(column).isText()) {
        if (!isPlain(bytes, at, end)) {
          return false;
        }
        Ignore.CASE.in(form);
        Ignore.PUNCTUATION.in(form);
        Ignore.LEADING_ZEROS.in(form);
      }
      hashes[index] = ByteHash.of(hashes[index], ByteHash.of(form.array(), 0, form.length()));
      at = end + 1;
    }
    return true;
  }

  /** With a letter, a value may still be a number or a date: 1e3, or 1Jan2026. */
  private boolean isPlain(byte[] bytes, int start, int end) {
    if (Digits.areAll(bytes, start, end) || IsoMoments.isADate(bytes, start, end)) {
      return true;
    }
    for (int at = start; at < end; at++) {
      if (!Digits.isDigit(bytes[at]) && !Utf8.isAsciiLetter(bytes[at])) {
        return false;
      }
    }
    return !literals.isANumber(bytes, start, end) && !literals.isADate(bytes, start, end);
  }
}
