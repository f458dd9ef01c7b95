package tagjoin.ingest.source;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.bytes.Utf8;
import tagjoin.spec.Compression;

/** Recognises a file's type by its first bytes, which are more reliable than its extension. */
public final class MagicBytes {
  public static final int BYTES = 512;
  private static final String EXPORT = "Export the table as CSV";
  private static final String UNPACK = "Unpack it, or compress it with gzip, bzip2 or zstd";

  /** The mark, and then a page's header, or the length of an encrypted one. */
  private static final Pattern PARQUET =
      Pattern.compile("PAR[1E](\\x15|..\\x00\\x00)", Pattern.DOTALL);

  /** A header can start with ORCID, but has no control character other than Hive's U+0001. */
  private static final Pattern ORC =
      Pattern.compile("ORC.{0,12}[\\x00\\x02-\\x08]", Pattern.DOTALL);

  /** What stands before an ORC file's last byte: the mark again, after its length. */
  public static final String ORC_END = "\3ORC";

  private record Foreign(Pattern start, String what, String next) {
    Foreign(String start, String what, String next) {
      this(Pattern.compile(start, Pattern.DOTALL), what, next);
    }
  }

  private static final List<Foreign> FOREIGN =
      List.of(
          new Foreign(
              "PK(\\x03\\x04|\\x05\\x06)",
              "a workbook, or a zip archive inside another",
              "Remove the table's 'format', or unpack what it came in"),
          new Foreign(
              "\\xD0\\xCF\\x11\\xE0",
              "an old Excel workbook, or one with a password",
              "Save it as .xlsx without a password, or as CSV"),
          new Foreign(PARQUET, "a Parquet file", "Set format: parquet"),
          new Foreign("%PDF-", "a PDF document", EXPORT),
          new Foreign("SEQ[\\x04-\\x06]", "a SequenceFile", EXPORT),
          new Foreign(ORC, "an ORC file", "Unpack it if it is compressed, and set format: orc"),
          new Foreign("Obj\\x01[\\x00-\\x1F]", "an Avro file", EXPORT),
          new Foreign("ARROW1\\x00|\\xFF{4}..\\x00\\x00", "an Arrow file", EXPORT),
          new Foreign("SQLite format 3\\x00", "a SQLite database", EXPORT),
          new Foreign("\\xFD7zXZ", "an xz file", UNPACK),
          new Foreign("7z\\xBC\\xAF", "a 7z archive", UNPACK),
          new Foreign("Rar!\\x1A", "a rar archive", UNPACK),
          new Foreign("\\x04\\x22\\x4D\\x18", "an lz4 file", UNPACK),
          new Foreign("\\xFF\\x06\\x00\\x00sNaPpY", "a snappy file", UNPACK),
          new Foreign(".{257}ustar[\\x00 ]", "a tar archive", "Unpack it"),
          new Foreign("\\x1F\\x8B", "compressed twice", "Unpack it once"),
          new Foreign(
              "(?i)\\s*<(!doctype|html|\\?xml)",
              "an HTML or XML page",
              "Fetch or export the table again as CSV"));

  private static final Pattern BZIP2 = Pattern.compile("BZh[1-9](1AY&SY|\\x17rE8P)");
  private static final Pattern ZSTD =
      Pattern.compile("\\x28\\xB5\\x2F\\xFD|[\\x50-\\x5F]\\x2A\\x4D\\x18");

  /** Codecs whose files, as Hadoop and others write them, start with no mark that is their own. */
  private static final Pattern PACKED_NAME =
      Pattern.compile("(?i)\\.(deflate|snappy|lz4|lzo|lzo_deflate|lzma|br|z)$");

  private static final Pattern JSON_OBJECT = Pattern.compile("(\\xEF\\xBB\\xBF)?\\s*\\{\\s*\"");

  private MagicBytes() {}

  public static Compression compression(byte[] start) {
    String bytes = latin1(start);
    if (bytes.startsWith("\u001f\u008b")) {
      return Compression.GZIP;
    }
    return BZIP2.matcher(bytes).lookingAt()
        ? Compression.BZIP2
        : ZSTD.matcher(bytes).lookingAt() ? Compression.ZSTD : Compression.NONE;
  }

  public static boolean isParquet(byte[] start) {
    return PARQUET.matcher(latin1(start)).lookingAt();
  }

  public static boolean isOrc(byte[] start) {
    return ORC.matcher(latin1(start)).lookingAt();
  }

  public static boolean mayBeOrc(byte[] start) {
    return latin1(start).startsWith("ORC");
  }

  public static boolean isZip(byte[] start) {
    return latin1(start).startsWith("PK\3\4") || latin1(start).startsWith("PK\5\6");
  }

  /** No header of CSV starts with a brace and a quote. */
  public static boolean isJsonObject(byte[] start) {
    return JSON_OBJECT.matcher(latin1(start)).lookingAt();
  }

  public static void refuseForeign(SourceFile file, byte[] start) {
    Matcher packed = PACKED_NAME.matcher(file.name());
    boolean zlib = isZlib(start);
    if (zlib || (packed.find() && !isText(start))) {
      throw TagjoinException.unfitData(
          "%s is compressed with %s, which cannot be read here. %s.",
          file.name(), zlib ? "deflate" : packed.group(1), UNPACK);
    }
    for (Foreign foreign : FOREIGN) {
      if (foreign.start().matcher(latin1(start)).lookingAt()) {
        throw TagjoinException.unfitData(
            "%s is not CSV but %s. %s.", file.name(), foreign.what(), foreign.next());
      }
    }
  }

  /**
   * Refuses UTF-16 without a byte order mark, and binary files. A few zero bytes are allowed, since
   * they may be stray characters in a value.
   */
  public static void refuseZeros(SourceFile file, byte[] start) {
    long even = IntStream.range(0, start.length).filter(i -> i % 2 == 0 && start[i] == 0).count();
    long odd = IntStream.range(0, start.length).filter(i -> i % 2 == 1 && start[i] == 0).count();
    if (Math.max(even, odd) > Math.max(2, start.length / 8)
        && Math.min(even, odd) <= Math.max(even, odd) / 8) {
      throw TagjoinException.unfitData(
          "%s: This looks like UTF-16 without a byte order mark. %s.",
          file.line(1),
          SettingChange.ofTable("encoding", odd > even ? "UTF-16LE" : "UTF-16BE").after("Set"));
    }
    long controls =
        latin1(start).chars().filter(c -> c < ' ' && c != 1 && !Character.isWhitespace(c)).count();
    if (controls > Math.max(4, start.length / 16)) {
      throw TagjoinException.unfitData("%s is not CSV but a binary file. %s.", file.name(), EXPORT);
    }
  }

  /**
   * Text can start as zlib's header does, with "x^" or "x" and Hive's separator, but does not
   * inflate.
   */
  private static boolean isZlib(byte[] start) {
    if (start.length < 8 || start[0] != 'x' || isText(start)) {
      return false;
    }
    Inflater inflater = new Inflater();
    try {
      inflater.setInput(start);
      return inflater.inflate(new byte[BYTES * 1024]) > 0
          && (inflater.finished() || start.length == BYTES);
    } catch (DataFormatException notZlib) {
      return false;
    } finally {
      inflater.end();
    }
  }

  /** Whether it is UTF-8 without a zero byte, but for a last character that may be cut. */
  private static boolean isText(byte[] start) {
    int invalid = Utf8.firstInvalid(start, 0, start.length);
    return (invalid < 0 || invalid > BYTES - 4) && latin1(start).indexOf(0) < 0;
  }

  private static String latin1(byte[] bytes) {
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }
}
