package tagjoin.ingest.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.csv.Dialect;
import tagjoin.ingest.scan.FileSchema;
import tagjoin.ingest.scan.RecordRange;
import tagjoin.ingest.source.DecompressedStream;
import tagjoin.ingest.source.MagicBytes;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;
import tagjoin.spec.Compression;

/**
 * The compression, charset and byte order mark that turn a file's bytes into UTF-8 text.
 *
 * @param markBytes the length of the byte order mark
 */
public record TextEncoding(Compression compression, String encoding, int markBytes) {
  /** A noncharacter, which marks where bytes were not in the encoding. */
  private static final char UNDECODABLE = '\uFFFF';

  public static final TextEncoding NONE = new TextEncoding(Compression.NONE, UTF_8.name(), 0);

  public static TextEncoding of(Opener opener, SourceFile file, @Nullable String declared)
      throws IOException {
    Compression compression = MagicBytes.compression(opener.start(file));
    ByteOrderMark mark;
    byte[] start;
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(new TextEncoding(compression, UTF_8.name(), 0).open(opener, file, 0))
            .setByteOrderMarks(
                ByteOrderMark.UTF_8,
                ByteOrderMark.UTF_16LE,
                ByteOrderMark.UTF_16BE,
                ByteOrderMark.UTF_32LE,
                ByteOrderMark.UTF_32BE)
            .get()) {
      mark = in.getBOM();
      start = in.readNBytes(MagicBytes.BYTES);
    }
    MagicBytes.refuseForeign(file, start);
    if (mark == null) {
      if (declared == null) {
        MagicBytes.refuseZeros(file, start);
      }
      return new TextEncoding(compression, declared == null ? UTF_8.name() : declared, 0);
    }
    if (declared != null && !mark.getCharsetName().startsWith(declared)) {
      throw TagjoinException.unfitData(
          "%s starts with the byte order mark of %s, but 'encoding' says %s. Remove 'encoding'.",
          file.name(), mark.getCharsetName(), declared);
    }
    return new TextEncoding(compression, mark.getCharsetName(), mark.length());
  }

  /** The first bytes inside any compression. */
  public static byte[] unpackedStart(Opener opener, SourceFile file) throws IOException {
    Compression compression = MagicBytes.compression(opener.start(file));
    if (compression == Compression.NONE) {
      return opener.start(file);
    }
    try (InputStream in = DecompressedStream.open(opener.open(file, 0), compression, file.name())) {
      return in.readNBytes(MagicBytes.BYTES);
    }
  }

  /** The range of the rows that start at {@code offset} and {@code line} of the text. */
  public RecordRange rangeOf(SourceFile file, Dialect dialect, long offset, long line) {
    return isPlain()
        ? new RecordRange(
            offset,
            file.bytes() - markBytes,
            line,
            file.entry() == null && dialect.isSimple() && !dialect.padded())
        : new RecordRange(offset, RecordRange.UNKNOWN, line, false);
  }

  public long textBytes(SourceFile file) {
    return file.bytes() * (compression == Compression.NONE ? 1 : FileSchema.PACKED_RATIO);
  }

  /** As in "gzip, UTF-8". */
  public String describe() {
    return (compression == Compression.NONE ? "" : compression + ", ") + encoding;
  }

  public Text textOf(Opener opener, SourceFile file) {
    return offset -> open(opener, file, offset);
  }

  /** Whether a position in the text is also one in the file, apart from the mark. */
  private boolean isPlain() {
    return compression == Compression.NONE && isUtf8();
  }

  private InputStream open(Opener opener, SourceFile file, long offset) throws IOException {
    if (isPlain()) {
      return opener.open(file, markBytes + offset);
    }
    InputStream text = unpack(opener, file);
    if (!isUtf8()) {
      Reader decoded = new InputStreamReader(text, Charset.forName(encoding).newDecoder());
      text =
          new ProxyInputStream(
              ReaderInputStream.builder().setReader(decoded).setCharset(UTF_8).get()) {
            @Override
            protected void handleIOException(IOException e) throws IOException {
              if (e instanceof CharacterCodingException) {
                throw TagjoinException.unfitData(
                    "%s: %s",
                    file.line(lineOfUndecodable(opener, file)), CsvFaults.notIn(encoding));
              }
              throw e;
            }
          };
    }
    IOUtils.skipFully(text, offset);
    return text;
  }

  private boolean isUtf8() {
    return encoding.equals(UTF_8.name());
  }

  private InputStream unpack(Opener opener, SourceFile file) throws IOException {
    InputStream bytes = DecompressedStream.open(opener.open(file, 0), compression, file.name());
    IOUtils.skipFully(bytes, markBytes);
    return bytes;
  }

  /**
   * Finds the line of the first undecodable byte by reading the file again, because a strict
   * decoder fails up to a buffer ahead of its reader.
   */
  private long lineOfUndecodable(Opener opener, SourceFile file) throws IOException {
    CharsetDecoder marking =
        Charset.forName(encoding)
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(UNDECODABLE));
    try (LineNumberReader text =
        new LineNumberReader(new InputStreamReader(unpack(opener, file), marking))) {
      int c = 0;
      while (c >= 0 && c != UNDECODABLE) {
        c = text.read();
      }
      return text.getLineNumber() + 1L;
    }
  }
}
