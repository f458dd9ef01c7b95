package tagjoin.ingest.listing;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.hadoop.fs.Path;
import tagjoin.common.json.Fingerprint;
import tagjoin.common.message.Causes;
import tagjoin.common.message.TagjoinException;
import tagjoin.runtime.Engine;
import tagjoin.spec.Location;
import tagjoin.storage.Storage;

/**
 * Standard input and named pipes. They can be read only once, so each is copied to a file first.
 */
final class Pipes {
  private static final java.nio.file.Path STANDARD_INPUT = java.nio.file.Path.of("/dev/stdin");

  private static final int FILE_TYPE = 0170000;
  private static final int PIPE = 0010000;

  private final Engine engine;
  private final Map<java.nio.file.Path, InputFile> spooled = new HashMap<>();

  Pipes(Engine engine) {
    this.engine = engine;
  }

  /** Empty unless the path is "-" or names a pipe. */
  Optional<InputFile> read(Location path) throws IOException {
    Path resolved =
        path.isStandardInput() ? Storage.local(STANDARD_INPUT) : path.resolve(engine.conf());
    if (!Storage.isLocal(resolved)) {
      return Optional.empty();
    }
    java.nio.file.Path pipe = Storage.asLocal(resolved);
    if (!pipe.equals(STANDARD_INPUT) && !(Files.exists(pipe) && isPipe(pipe))) {
      return Optional.empty();
    }
    if (!spooled.containsKey(pipe)) {
      spooled.put(pipe, spool(pipe, path.written()));
    }
    return Optional.ofNullable(spooled.get(pipe));
  }

  /** Whether the file is a named pipe. A device such as /dev/zero is not: it would never end. */
  private static boolean isPipe(java.nio.file.Path file) throws IOException {
    return ((Integer) Files.getAttribute(file, "unix:mode") & FILE_TYPE) == PIPE;
  }

  private InputFile spool(java.nio.file.Path pipe, String name) throws IOException {
    java.nio.file.Path copy = engine.scratch().resolve("pipe-" + spooled.size());
    MessageDigest digest = Fingerprint.digest();
    try (InputStream in =
        new DigestInputStream(
            pipe.equals(STANDARD_INPUT)
                ? CloseShieldInputStream.wrap(System.in)
                : new FileInputStream(pipe.toFile()),
            digest)) {
      long bytes = Files.copy(in, copy);
      return new InputFile(
          Storage.local(pipe),
          name,
          bytes,
          HexFormat.of().formatHex(digest.digest()),
          new InputFile.Identity(""),
          null,
          null,
          Storage.local(copy),
          null);
    } catch (IOException e) {
      throw TagjoinException.broken(
              "%s could not be copied to %s: %s. A pipe needs its size free there;"
                  + " JAVA_OPTS=-Djava.io.tmpdir=DIR moves that folder.",
              name, engine.scratch(), Causes.asMessage(e))
          .because(e);
    }
  }
}
