package tagjoin.ingest.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ExtraFieldUtils;
import org.apache.commons.compress.archivers.zip.UnicodePathExtraField;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipExtraField;
import org.apache.commons.io.IOUtils;

/**
 * Checks a zip's directory, which has no checksum, against the records that repeat it: the end
 * record counts its entries, and the header before each file has the name again. Commons Compress
 * compares neither, and takes the first entry that it cannot recognise for the directory's end.
 */
record ZipRecords(SeekableByteChannel file) {
  private static final String END = "PK\5\6";
  private static final int END_BYTES = 22;
  private static final int END_COUNT_AT = 10;
  private static final int LONGEST_COMMENT = 0xFFFF;

  private static final String ZIP64_LOCATOR = "PK\6\7";
  private static final int LOCATOR_BYTES = 20;
  private static final int LOCATOR_OFFSET_AT = 8;
  private static final int ZIP64_COUNT_AT = 32;

  private static final int HEADER_BYTES = 30;
  private static final int HEADER_NAME_LENGTH_AT = 26;
  private static final int HEADER_EXTRA_LENGTH_AT = 28;

  private static final int LARGEST_SHORT_COUNT = 0xFFFF;
  private static final Charset CODE_PAGE_437 = Charset.forName("IBM437");

  void checkCount(int found) throws IOException {
    int length = (int) Math.min(file.size(), LOCATOR_BYTES + END_BYTES + LONGEST_COMMENT);
    ByteBuffer tail = read(file.size() - length, length);
    String marks = ISO_8859_1.decode(tail.duplicate()).toString();
    int end = marks.lastIndexOf(END, length - END_BYTES);
    int locator = end - LOCATOR_BYTES;
    boolean zip64 = marks.startsWith(ZIP64_LOCATOR, locator);
    long count =
        zip64
            ? read(tail.getLong(locator + LOCATOR_OFFSET_AT) + ZIP64_COUNT_AT, Long.BYTES).getLong()
            : Short.toUnsignedInt(tail.getShort(end + END_COUNT_AT));
    // A writer without zip64 lets a larger count wrap round, or leaves it at the largest.
    boolean overflowed =
        !zip64
            && found > LARGEST_SHORT_COUNT
            && (count == LARGEST_SHORT_COUNT || count == (found & LARGEST_SHORT_COUNT));
    if (count != found && !overflowed) {
      throw new IOException("its directory lists " + found + " of " + count + " entries");
    }
  }

  /** Throws unless the directory and the file's own header agree on it. */
  String nameOf(ZipArchiveEntry entry) throws IOException {
    ByteBuffer header = read(entry.getLocalHeaderOffset(), HEADER_BYTES);
    int nameLength = Short.toUnsignedInt(header.getShort(HEADER_NAME_LENGTH_AT));
    int extraLength = Short.toUnsignedInt(header.getShort(HEADER_EXTRA_LENGTH_AT));
    byte[] rest =
        read(entry.getLocalHeaderOffset() + HEADER_BYTES, nameLength + extraLength).array();
    byte[] name = entry.getRawName();
    Optional<String> listed = unicodeName(entry.getExtraFields(), name);
    Optional<String> own =
        unicodeName(
            ExtraFieldUtils.parse(
                Arrays.copyOfRange(rest, nameLength, rest.length),
                true,
                ZipArchiveEntry.ExtraFieldParsingMode.BEST_EFFORT),
            name);
    if (!withSlashes(name).equals(withSlashes(Arrays.copyOf(rest, nameLength)))
        || (listed.isPresent() && own.isPresent() && !listed.equals(own))) {
      throw new IOException("its directory and a file's own header differ in the file's name");
    }
    return listed.or(() -> own).orElseGet(() -> decode(name));
  }

  private static String withSlashes(byte[] name) {
    return new String(name, ISO_8859_1).replace('\\', '/');
  }

  /** Info-ZIP's field for a name in UTF-8. It is stale unless it has the plain name's checksum. */
  private static Optional<String> unicodeName(ZipExtraField[] fields, byte[] name) {
    CRC32 crc = new CRC32();
    crc.update(name);
    for (ZipExtraField field : fields) {
      if (field instanceof UnicodePathExtraField path
          && path.getNameCRC32() == crc.getValue()
          && path.getUnicodeName().length > 0) {
        return Optional.of(new String(path.getUnicodeName(), UTF_8));
      }
    }
    return Optional.empty();
  }

  /**
   * The format says code page 437 unless a flag says UTF-8, but many programs write UTF-8 without
   * the flag. Letters in that code page hardly ever pass for UTF-8.
   */
  private static String decode(byte[] name) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(name)).toString();
    } catch (CharacterCodingException notUtf8) {
      return new String(name, CODE_PAGE_437);
    }
  }

  private ByteBuffer read(long at, int length) throws IOException {
    ByteBuffer into = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    IOUtils.readFully(file.position(at), into);
    return into.flip();
  }
}
