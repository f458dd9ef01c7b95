package tagjoin.common.message;

import java.util.Locale;

/** Spells an enum constant as the job file does: {@code MANY_TO_ONE} is {@code many-to-one}. */
public final class EnumNames {
  private EnumNames() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
