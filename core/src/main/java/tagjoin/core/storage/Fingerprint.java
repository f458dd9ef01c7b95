package tagjoin.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import tagjoin.core.job.Location;
import tagjoin.core.job.Place;

/** A short name for some facts, which changes when any of them does. */
public final class Fingerprint {
  private static final int BYTES = 16;

  private Fingerprint() {}

  /** Lines of the job file are no facts, and a path counts only through the files that it finds. */
  public static String of(Object... facts) {
    return ofText(Json.writeWithout(Arrays.asList(facts), Place.class, Location.class));
  }

  public static String ofText(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)), 0, BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java has SHA-256", e);
    }
  }
}
