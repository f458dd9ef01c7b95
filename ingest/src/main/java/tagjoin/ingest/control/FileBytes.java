package tagjoin.ingest.control;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Message;
import tagjoin.ingest.footer.FooterFindings;
import tagjoin.ingest.listing.InputFile;
import tagjoin.runtime.Engine;
import tagjoin.spec.Figure;
import tagjoin.storage.RetryingInput;
import tagjoin.storage.Storage;

/**
 * Holds a file, as it was delivered and so before any unpacking, to the size or the digest that a
 * control file gives.
 */
final class FileBytes {
  private static final int BUFFER_BYTES = 1 << 20;

  private final InputFile file;
  private final Engine engine;
  private final Map<Figure.Kind, String> digests = new EnumMap<>(Figure.Kind.class);

  FileBytes(InputFile file, Engine engine) {
    this.file = file;
    this.engine = engine;
  }

  Optional<Message> faultOf(FooterFindings.Claim claim, FileLine place) throws IOException {
    Figure.Kind kind = claim.figure().kind();
    if (kind == Figure.Kind.BYTES) {
      return claim.wholeNumber().equals(BigInteger.valueOf(file.bytes()))
          ? Optional.empty()
          : Optional.of(
              Message.of(
                  "%s: The control file counts %,d bytes, but %s has %,d. Fetch it again, in a way"
                      + " that leaves its line ends as they are.",
                  place, claim.wholeNumber(), file.name(), file.bytes()));
    }
    if (!digests.containsKey(kind)) {
      digests.put(
          kind,
          digest(
              kind == Figure.Kind.MD5
                  ? DigestUtils.getMd5Digest()
                  : DigestUtils.getSha256Digest()));
    }
    // Neither digest is shown, since that of a short file would give its content away.
    return claim.written().equalsIgnoreCase(digests.get(kind))
        ? Optional.empty()
        : Optional.of(
            Message.of(
                "%s: This is not the %s of %s, so the file is not as it was sent. Fetch both again,"
                    + " in a way that leaves line ends as they are.",
                place, kind.name().toLowerCase(Locale.ROOT), file.name()));
  }

  private String digest(MessageDigest digest) throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    try (InputStream in =
        RetryingInput.open(Storage.of(file.content(), engine.conf()), file.content())) {
      for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
        digest.update(buffer, 0, read);
        engine.checkNotCancelled();
      }
    }
    return HexFormat.of().formatHex(digest.digest());
  }
}
