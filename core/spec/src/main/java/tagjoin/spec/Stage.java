package tagjoin.spec;

import org.jspecify.annotations.Nullable;
import tagjoin.common.message.EnumNames;

/** The stages of a run, in order. */
public enum Stage {
  INGEST,
  JOIN,
  VALIDATE,
  PUBLISH;

  /** Null for the first. */
  public @Nullable Stage predecessor() {
    return switch (this) {
      case INGEST -> null;
      case JOIN -> INGEST;
      case VALIDATE -> JOIN;
      case PUBLISH -> VALIDATE;
    };
  }

  @Override
  public String toString() {
    return EnumNames.of(this);
  }
}
