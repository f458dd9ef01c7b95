package tagjoin.core.job;

import java.util.Locale;

/** The job file's word for a constant. */
final class Spelling {
  private Spelling() {}

  static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
