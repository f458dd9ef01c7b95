package tagjoin.common.message;

import java.util.Locale;

/** The job file's word for a constant. */
public final class EnumNames {
  private EnumNames() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
